#pragma once

#include "building/build_folder.h"
#include "exporting/pages/changed_records.h"
#include "wikicrawl/output.h"

namespace wikicrawl {

/// Returns the kind of an output's records, if they can be compared with earlier ones.
std::optional<ChangedRecords::Kind> record_kind_of(const OutputKind& output);

/// Reads an earlier export, which may be compressed. Throws a usage Error if it is none.
ChangedRecords read_earlier_export(ChangedRecords::Kind kind, const std::string& path);

/// Returns the name of the file of changes beside a build's output.
std::string name_of_changes(const std::string& file);

/// Writes how an output of the draft differs from that of the latest build. Returns the number of records.
std::uint64_t write_record_changes(ChangedRecords::Kind kind, const std::string& file, const Build& draft,
                                   const std::optional<Build>& latest);

}  // namespace wikicrawl

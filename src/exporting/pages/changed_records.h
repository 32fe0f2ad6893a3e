#pragma once

#include <functional>

#include "base/disk_map.h"

namespace wikicrawl {

/// Compares the JSON records of an export with those of an earlier one, by their ids, in bounded memory.
class ChangedRecords {
 public:
  enum class Kind : std::uint8_t { Pages, Chunks };
  using ReadLines = std::function<void(const std::function<void(std::string_view line)>& take)>;

  /// Reads the earlier export. Throws a usage Error that gives `name` unless it is a whole one of this kind.
  ChangedRecords(Kind kind, const std::string& name, const ReadLines& read_earlier);

  /// Writes those of the lines that are new or differ.
  void write_if_changed(std::string_view lines, Output& output);
  /// Writes a deletion for each earlier record that has not come again. Returns the number of all records
  /// written.
  std::uint64_t finish(Output& output);

 private:
  DiskMap earlier_;  ///< From an id to the digest of its record.
  std::vector<bool> is_seen_;
  std::uint64_t written_ = 0;
};

}  // namespace wikicrawl

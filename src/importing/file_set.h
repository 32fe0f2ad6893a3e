#pragma once

#include <string>

#include "importing/importer.h"
#include "model/crawl_record.h"
#include "model/sources.h"

namespace wikicrawl {

/// Returns whether the file is imported in part, and is newer than a dump with this date and newest edit.
/// That dump cannot make up for it, as the store has some of its pages. `date` is 0 if the dump's name has
/// none.
bool is_part_of_newer_dump(const ImportedFile& file, std::int64_t date, std::int64_t newest_edit);

/// The files that belong with the one being imported: the others of its command, and the other parts of its
/// dump. The corpus is incomplete until all of them are in.
class FileSet {
 public:
  FileSet(const std::string& path, const ImportJob& options, const CrawlSettings& settings);

  /// Returns the file's name without its folder.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Returns whether the set is known to hold every page that the crawl wants.
  [[nodiscard]] bool is_whole_wiki() const { return is_whole_wiki_; }

  /// Returns the names of all its files.
  [[nodiscard]] Strings names() const;
  /// Returns the paths of this file and of the command's later ones.
  [[nodiscard]] const Strings& paths() const { return paths_; }
  /// Returns whether only the user says that it is the whole wiki.
  [[nodiscard]] bool is_vouched_for() const { return is_vouched_for_; }

  /// Records the files that are still to come. `current` is the record of this one, in `sources`.
  void note_awaited_files(Sources& sources, const ImportedFile& current) const;

 private:
  std::string name_;
  Strings paths_;
  bool is_vouched_for_;
  Strings awaited_;
  Strings other_parts_;
  bool is_whole_wiki_ = false;
};

}  // namespace wikicrawl

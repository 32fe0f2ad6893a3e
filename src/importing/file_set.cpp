#include "importing/file_set.h"

#include <filesystem>

#include "base/files.h"
#include "model/dump_name.h"

namespace wikicrawl {
namespace {

namespace fs = std::filesystem;

std::string file_name(const std::string& path) {
  if (path == "-") return "standard input";
  const fs::path normal = fs::absolute(path).lexically_normal();
  return (normal.has_filename() ? normal : normal.parent_path()).filename().string();
}

/// Returns all parts of the file's dump, if a list of checksums beside it names them, as Wikimedia's do.
Strings listed_parts(const std::string& path) {
  const auto own = part_of_dump(file_name(path));
  if (!own) return {};
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(fs::absolute(path).parent_path(), unreadable)) {
    const std::string name = entry.path().filename().string();
    if (name != "SHA256SUMS" && !name.ends_with("-sha1sums.txt") && !name.ends_with("-md5sums.txt")) continue;
    Strings parts;
    const std::string list = read_file(entry.path().string());
    for (const std::string_view word : tokens(list, " \t\n*/")) {
      const auto part = part_of_dump(word);
      // The same dump may be listed as .bz2 and as .7z.
      if (part && part->dump == own->dump && fs::path(word).extension() == fs::path(path).extension())
        parts.emplace_back(word);
    }
    if (has(parts, file_name(path))) return parts;
  }
  return {};
}

}  // namespace

bool is_part_of_newer_dump(const ImportedFile& file, std::int64_t date, std::int64_t newest_edit) {
  return (file.state == SourceState::Running || file.state == SourceState::Failed) &&
         (file.newest_edit > newest_edit || (date != 0 && date_of_dump(file.name) > date));
}

FileSet::FileSet(const std::string& path, const ImportJob& options, const CrawlSettings& settings)
    : name_(file_name(path)), paths_(options.other_files), is_vouched_for_(options.whole_wiki) {
  paths_.insert(paths_.begin(), path);
  for (const std::string& other : options.other_files) add_once(awaited_, file_name(other));
  if (!options.whole_wiki) other_parts_ = listed_parts(path);
  is_whole_wiki_ =
      options.whole_wiki || !other_parts_.empty() || names_whole_dump(name_, settings.scope.namespaces) ||
      (options.takes_newest_dump() &&
       names_whole_dump(contains(name_, "pages-articles") ? "pages-articles" : "pages-meta-current",
                        settings.scope.namespaces));
  std::erase(other_parts_, name_);
}

Strings FileSet::names() const {
  Strings all = awaited_;
  all.push_back(name_);
  all.insert(all.end(), other_parts_.begin(), other_parts_.end());
  return without_repeats(std::move(all));
}

void FileSet::note_awaited_files(Sources& sources, const ImportedFile& current) const {
  // A new copy of the whole wiki makes up for the files that earlier commands left unfinished.
  const bool replaces_all = is_whole_wiki_ && other_parts_.empty();
  sources.remove_if([&](const Source& source) {
    const auto* file = std::get_if<ImportedFile>(&source);
    if (file == nullptr || file == &current || file->state == SourceState::Done ||
        is_part_of_newer_dump(*file, date_of_dump(name_), current.newest_edit))
      return false;
    if (file->name == name_ || (file->identity.empty() && file->state != SourceState::Idle)) return true;
    return replaces_all && file->origin == current.origin && !has(awaited_, file->name);
  });

  const auto await = [&](const std::string& name, bool even_if_done) {
    const auto is_noted = [&](const ImportedFile& file) {
      return file.name == name && &file != &current && (!even_if_done || file.state != SourceState::Done);
    };
    if (find_source<ImportedFile>(sources, is_noted) != nullptr) return;
    sources.emplace_back(ImportedFile{.origin = current.origin,
                                      .state = SourceState::Idle,
                                      .failure = name + " is not imported",
                                      .name = name});
  };
  for (const std::string& name : awaited_) await(name, true);
  for (const std::string& name : other_parts_) await(name, false);
}

}  // namespace wikicrawl

#include "corpus/import_gaps.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "model/dump_name.h"

namespace wikicrawl {
namespace {

bool is_listed_by_api(const Sources& sources, const std::string& origin) {
  const auto is_imported_since = [&](const ChangeFeed& feed) {
    return feed.origin == origin && feed.needs_comparison;
  };
  return find_source<ChangeFeed>(sources, is_imported_since) == nullptr &&
         find_source<PageListing>(sources, [&](const PageListing& listing) {
           return listing.origin == origin && is_live_list(listing.kind) && listing.is_complete;
         }) != nullptr;
}

/// Describes a part of a dump that is missing, or returns an empty string. Page ids of deleted pages may lie
/// between two parts, but only a publisher's list could tell that.
std::string gap_between_parts(const std::vector<const ImportedFile*>& files, const DumpPart& of) {
  std::vector<std::pair<std::int64_t, std::int64_t>> ranges;
  for (const ImportedFile* file : files) {
    if (const auto part = part_of_dump(file->name); part && part->dump == of.dump)
      ranges.emplace_back(part->first_page, part->last_page);
  }
  std::ranges::sort(ranges);
  std::int64_t next = 1;
  for (const auto& [first, last] : ranges) {
    if (first > next)
      return fmt::format("no imported part of {} has the page ids {} to {}", of.dump, next, first - 1);
    next = std::max(next, last + 1);
  }
  return ranges.size() == 1 ? fmt::format("only the first part of {} is imported", of.dump) : "";
}

}  // namespace

std::string unfinished_dump(const Counters& counters) {
  const OpenDump& dump = counters.open_dump;
  for (const std::string& name : dump.files) {
    if (dump.removes_pages && !has(dump.done, name) && !is_listed_by_api(counters.sources, dump.origin))
      return name + " is not imported with the rest of its dump. Import it.";
  }
  return "";
}

std::string import_gap(const Sources& sources) {
  std::vector<const ImportedFile*> files = all_of_type<ImportedFile>(sources);
  std::erase_if(files, [&](const ImportedFile* file) { return is_listed_by_api(sources, file->origin); });
  const auto unfinished =
      std::ranges::count_if(files, [](const ImportedFile* file) { return !file->failure.empty(); });
  for (const ImportedFile* file : files) {
    if (file->failure.empty()) continue;
    return fmt::format("{}{}. Import a whole copy of {}.", file->failure,
                       unfinished > 1 ? ", and " + counted(unfinished - 1, "other file") + " too" : "",
                       unfinished > 1 ? "each" : "it");
  }
  StringSet settled;  // Origins and dumps.
  for (const ImportedFile* file : files) {
    if (file->is_complete()) settled.insert(file->origin);
  }
  for (const ImportedFile* file : files) {
    const auto part = settled.contains(file->origin) ? std::nullopt : part_of_dump(file->name);
    if (!part || !settled.insert(part->dump).second) continue;
    if (const std::string gap = gap_between_parts(files, *part); !gap.empty())
      return gap + ". Import every part; if these are all, add --whole-wiki.";
  }
  return "";
}

}  // namespace wikicrawl

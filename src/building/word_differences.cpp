#include "building/word_differences.h"

#include <fmt/format.h>

#include "base/json_writer.h"
#include "base/sorter.h"
#include "building/page_differences.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// A line of a list's notes. An older release wrote only the word.
struct NotedWord {
  explicit NotedWord(std::string_view line) {
    std::vector<std::string_view> cells = split(line, '\t');
    cells.resize(4);
    std::tie(word, url, filter) = std::tie(cells[0], cells[1], cells[3]);
    revision = parse_integer(cells[2]);
  }

  std::string_view word;
  std::string_view url;
  std::optional<std::int64_t> revision;
  std::string_view filter;  ///< That has removed it.
};

std::string line_for(const Snapshot& snapshot, std::string_view word, UrlId page) {
  const PageHead head = snapshot.page_of(page).value_or(PageHead{});
  return fmt::format("{}\t{}\t{}", word, head.url, head.revision ? std::to_string(*head.revision) : "");
}

/// Describes an added or removed word. A removed word has the revision that removed it, or the last one if
/// its page is gone.
Json change_json(const Snapshot& snapshot, const NotedWord& noted, bool is_added,
                 const DiskMap& old_revisions) {
  Json json = Json::object();
  json.set("word", noted.word)
      .set("change", is_added ? "added" : "removed")
      .set("url", Json::or_null(noted.url))
      .set("revision", noted.revision);
  if (noted.url.empty()) return json;
  if (is_added) return std::move(json.set("previous_revision", parse_integer(old_revisions.find(noted.url))));
  const std::optional<PageHead> head = snapshot.page(noted.url);
  if (head) json.set("revision", head->revision);
  return std::move(json.set("previous_revision", noted.revision).set("page_removed", !head));
}

}  // namespace

DraftList::DraftList(const Snapshot& snapshot, const WordList& list, Build draft, std::string file)
    : snapshot_(snapshot), draft_(std::move(draft)), file_(std::move(file)) {
  Sorter fates;  // A listed word comes first, with an empty value.
  Output words(draft_.path_of_note(file_ + ".words"));
  list.words.for_each([&](const ListedWord& listed) {
    words.write_line(line_for(snapshot, listed.word, listed.page));
    fates.add(straighten_apostrophes(listed.word), "");
  });
  words.finish();
  list.removed.for_each([&](std::string_view word, std::string_view filter, UrlId page) {
    fates.add(word, number_key(page).append(filter));
  });
  Output removed(draft_.path_of_note(file_ + ".filtered"));
  fates.for_each_group([&](std::string_view word, const std::vector<std::string_view>& notes) {
    if (notes[0].empty()) return;
    const std::string filter(notes[0].substr(sizeof(UrlId)));
    removed.write_line(line_for(snapshot, word, read_number(notes[0].substr(0, sizeof(UrlId)))) + "\t" +
                       filter);
    ++removed_by_[filter];
  });
  removed.finish();
}

DraftList::Differences DraftList::write_differences(const std::optional<Build>& latest,
                                                    std::map<std::string, std::uint64_t>& by_page) const {
  constexpr std::size_t kMostPages = 10'000;
  Sorter places;  // From a word to its place and its line. The new list's words are numbered first.
  const auto note_place = [&](std::string_view line) {
    places.add(before(line, "\t"), number_key(places.size()).append(line));
  };
  draft_.read_lines(file_ + ".words", note_place);
  const std::uint64_t new_words = places.size();
  if (latest) latest->read_lines(file_ + ".words", note_place);
  Sorter unmatched;
  places.for_each_group([&](std::string_view /*word*/, const std::vector<std::string_view>& both) {
    if (both.size() == 1)
      unmatched.add(both[0].substr(0, sizeof new_words), both[0].substr(sizeof new_words));
  });

  const DiskMap old_revisions = latest && unmatched.size() > 0 ? revisions_of(*latest) : DiskMap();
  Differences differences;
  Output added(draft_.path_of(file_ + ".added.txt"));
  Output removed(draft_.path_of(file_ + ".removed.txt"));
  Output changes(draft_.path_of(file_ + ".changes.jsonl"));
  unmatched.for_each([&](std::string_view place, std::string_view line) {
    const NotedWord noted(line);
    const bool is_added = read_number(place) < new_words;
    ++(is_added ? differences.added : differences.removed);
    (is_added ? added : removed).write_line(noted.word);
    changes.write_line(change_json(snapshot_, noted, is_added, old_revisions).compact());
    const std::string url(noted.url);
    if (!url.empty() && (by_page.size() < kMostPages || by_page.contains(url))) ++by_page[url];
  });
  for (Output* file : {&added, &removed, &changes}) file->finish();
  return differences;
}

std::map<std::string, UnfilteredWords> DraftList::unfiltered_since(const Build& earlier) const {
  constexpr std::size_t kExamples = 3;
  std::map<std::string, UnfilteredWords> by_filter;
  Sorter lines;
  earlier.read_lines(file_ + ".filtered", [&](std::string_view line) {
    ++by_filter[std::string(NotedWord(line).filter)].removed_before;
    lines.add(before(line, "\t"), line);
  });
  if (by_filter.empty()) return by_filter;
  draft_.read_lines(file_ + ".words", [&](std::string_view line) {
    lines.add(straighten_apostrophes(before(line, "\t")), line);
  });
  lines.for_each_group([&](std::string_view word, const std::vector<std::string_view>& both) {
    const NotedWord then(both.front());
    const NotedWord now(both.back());
    if (both.size() == 1 || then.filter.empty() || now.url.empty())
      return;  // The last is one of --add-words.
    UnfilteredWords& words = by_filter.at(std::string(then.filter));
    ++words.listed;
    words.unedited += now.revision && now.url == then.url && now.revision == then.revision ? 1 : 0;
    if (words.examples.size() < kExamples) words.examples.emplace_back(word);
  });
  return by_filter;
}

}  // namespace wikicrawl

#include "corpus/dictionary.h"

#include "corpus/page_selection.h"

namespace wikicrawl {

namespace {

std::string_view origin_of(std::string_view url) { return url.substr(0, url.find('/', url.find("//") + 2)); }

std::string key_of(const PageHead& head, std::string_view word) {
  return std::string(origin_of(head.url)).append(" ").append(word);
}

}  // namespace

Dictionary::Dictionary(const Snapshot& snapshot) : snapshot_(snapshot) {
  snapshot.scan_sites([&](const PageHead& head) {
    if (!head.entry_notes.supplemented_word.empty())
      supplements_[key_of(head, head.entry_notes.supplemented_word)].emplace_back(head.url, head.id);
  });
  for (auto& [key, pages] : supplements_) std::ranges::sort(pages);
}

void Dictionary::add_supplements(const PageHead& head, std::vector<Entry>& entries) const {
  const auto found = supplements_.empty() ? supplements_.end() : supplements_.find(key_of(head, head.title));
  if (found == supplements_.end()) return;
  for (const auto& [url, id] : found->second) {
    for (const Supplement& supplement : snapshot_.article(snapshot_.page_of(id).value()).supplements)
      add_supplement(supplement, entries);
  }
}

void Dictionary::for_each_entry(const LanguageChoice& language,
                                const std::function<void(Entry&)>& visit) const {
  snapshot_.for_each_page([&](const PageHead& head) {
    for (Entry& entry : entries_of(head, language)) visit(entry);
  });
}

std::vector<Entry> Dictionary::entries_of(const PageHead& head, const LanguageChoice& language) const {
  if (!is_in_language(head, language)) return {};
  std::vector<Entry> entries = snapshot_.entries(head);
  add_supplements(head, entries);
  std::erase_if(entries, [&](const Entry& entry) { return !language.matches(entry); });
  return entries;
}

bool is_dictionary(const Snapshot& snapshot) {
  if (2 * snapshot.counters().dictionary_pages >= snapshot.page_count() && snapshot.filter().sites.empty())
    return true;
  EntryCensus census(snapshot);
  snapshot.scan_sites([&](const PageHead& head) { census.add(head); });
  return census.total().pages > 0;
}

EntryCensus::EntryCensus(const Snapshot& snapshot) {
  for (const Wiki& wiki : snapshot.crawl().wikis) {
    if (wiki.is_wiktionary) wiktionaries_.insert(wiki.origin());
  }
}

void EntryCensus::add(const PageHead& head) {
  if (head.namespace_id != 0 || !head.entry_notes.supplemented_word.empty()) return;
  auto site = by_origin_.find(origin_of(head.url));
  if (site == by_origin_.end()) site = by_origin_.try_emplace(std::string(origin_of(head.url))).first;
  Count& count = site->second;
  ++count.pages;
  if (head.entry_count == 0 && (count.without_entry++ == 0 || head.url < count.example_url))
    std::tie(count.example_title, count.example_url) = std::tie(head.title, head.url);
}

EntryCensus::Count EntryCensus::total() const {
  Count total;
  for (const auto& [origin, count] : by_origin_) {
    if (2 * count.without_entry > count.pages && !wiktionaries_.contains(origin)) continue;
    total.pages += count.pages;
    if (count.without_entry > 0 && (total.without_entry == 0 || count.example_url < total.example_url))
      std::tie(total.example_title, total.example_url) = std::tie(count.example_title, count.example_url);
    total.without_entry += count.without_entry;
  }
  return total;
}

}  // namespace wikicrawl

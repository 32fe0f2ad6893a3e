#include "words/tally.h"

#include <map>

#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {

std::string Tally::key_of(std::string_view word, std::string_view language) const {
  return straighten_apostrophes(lower_case_ ? lower_case(word, language) : word);
}

Tally::Counts Tally::counts_of(std::string_view key) const {
  const auto found = counts_.find(key);
  return found == counts_.end() ? Counts{} : found->second;
}

void Tally::add_ipa(std::string_view word, std::string_view language, const Strings& ipa) {
  for (const std::string& one : ipa) add_once(ipa_[key_of(word, language)], one);
}

void Tally::note_profanity(std::string_view word, std::string_view language, bool profane) {
  profane_.try_emplace(key_of(word, language), profane).first->second &= profane;
}

void Tally::add(std::string_view word, std::string_view language, UrlId page) {
  std::string lower;
  if (lower_case_) word = lower = lower_case(word, language);
  std::string straight;
  if (contains(word, "’")) {
    ++curly_spellings_[std::string(word)];
    word = straight = straighten_apostrophes(word);
  }
  auto found = counts_.find(word);
  if (found == counts_.end()) found = counts_.emplace(word, Counts{}).first;
  Counts& counts = found->second;
  ++counts.count;
  if (counts.last_page != page) ++counts.pages;
  counts.last_page = page;
}

std::vector<ListedWord> Tally::words() const {
  struct Curly {
    std::string commonest;
    std::uint64_t count = 0;
    std::uint64_t total = 0;
  };
  StringMap<Curly> curly;
  for (const auto& [spelling, count] : std::map(curly_spellings_.begin(), curly_spellings_.end())) {
    Curly& best = curly[straighten_apostrophes(spelling)];
    best.total += count;
    if (count > best.count) best = {spelling, count, best.total};
  }

  std::vector<ListedWord> words;
  words.reserve(counts_.size());
  for (const auto& [word, counts] : counts_) {
    const auto rival = curly.find(word);
    const bool curly_wins = rival != curly.end() && rival->second.count > counts.count - rival->second.total;
    words.push_back({curly_wins ? rival->second.commonest : word, counts.count, counts.pages});
    if (const auto spoken = ipa_.find(word); spoken != ipa_.end()) words.back().ipa = spoken->second;
    if (const auto rude = profane_.find(word); rude != profane_.end()) words.back().profane = rude->second;
  }
  return words;
}

}  // namespace wikicrawl

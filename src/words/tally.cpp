#include "words/tally.h"

#include <tsl/robin_map.h>

#include <cmath>
#include <map>

#include "store/codec.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace {

/// The first field of a note on a word.
enum class Note : std::uint8_t { OnPage, Counts, OtherCounts, CurlySpelling, Ipa, Profanity, Lemma };

template <typename... Fields>
std::string note(Note kind, const Fields&... fields) {
  codec::Writer writer;
  writer(kind, fields...);
  return std::move(writer).take();
}

/// Sums the notes on one word.
struct Summary {
  void add(std::string_view key, std::string_view bytes, bool has_other_store) {
    Note kind{};
    std::uint64_t number = 0;
    std::uint64_t pages = 0;
    std::string_view text;
    UrlId page = 0;
    codec::Reader{bytes}(kind, number, pages, text, page);
    if (kind == Note::OnPage) {
      page = number;
      pages = std::exchange(last_page, number) != number ? 1 : 0;
      number = 1;
      kind = Note::Counts;
    }
    if (kind == Note::Counts) own_count += number;
    if (kind == Note::Counts) word.page = std::max(word.page, page);
    if (kind == (has_other_store ? Note::OtherCounts : Note::Counts)) {
      word.count += number;
      word.pages += pages;
    }
    if (kind == Note::CurlySpelling) curly[std::string(text)] += number;
    if (kind == Note::Ipa) add_once(word.ipa, text);
    if (kind == Note::Profanity) word.profane = number != 0 && (!judged || word.profane);
    judged |= kind == Note::Profanity;
    if (kind != Note::Lemma) return;
    word.is_noun |= number != 0;
    const auto rank = [&](std::string_view lemma) {
      return std::tuple(std::ranges::mismatch(key, lemma).in1, lemma == key, lemma);
    };
    if (word.lemma.empty() || rank(text) > rank(word.lemma)) word.lemma = text;
  }

  void spell(std::string_view key) {
    std::uint64_t most = own_count;
    for (const auto& [spelling, count] : curly) most -= count;
    for (const auto& [spelling, count] : curly) {
      if (count > most) std::tie(key, most) = std::tie(spelling, count);
    }
    word.word = key;
  }

  ListedWord word;
  std::uint64_t own_count = 0;
  std::map<std::string, std::uint64_t> curly;
  UrlId last_page = 0;
  bool judged = false;
};

}  // namespace

double zipf_value(std::uint64_t count, std::uint64_t total) {
  return count == 0
             ? 0
             : std::round(100 * (9 + std::log10(static_cast<double>(count) / static_cast<double>(total)))) /
                   100;
}

struct Tally::Counter::Recent {
  struct Counts {
    std::uint64_t count = 0;
    std::uint64_t pages = 0;
    UrlId last_page = 0;
  };

  tsl::robin_map<std::string, Counts, StringHash, std::equal_to<>,
                 std::allocator<std::pair<std::string, Counts>>, true>
      counts;
  StringMap<std::uint64_t> curly_spellings;
};

Tally::Counter::Counter(Tally& tally, bool names_pages)
    : tally_(tally), names_pages_(names_pages), recent_(std::make_unique<Recent>()) {}
Tally::Counter::~Counter() = default;

std::string Tally::key_of(std::string_view word, std::string_view language) const {
  if (lower_case_) return straighten_apostrophes(lower_case(word, language));
  return straighten_apostrophes(word);
}

void Tally::add_ipa(std::string_view word, std::string_view language, const Strings& ipa) {
  for (const std::string& one : ipa) notes_.add(key_of(word, language), note(Note::Ipa, 0, 0, one));
}

void Tally::note_profanity(std::string_view word, std::string_view language, bool profane) {
  notes_.add(key_of(word, language), note(Note::Profanity, profane));
}

void Tally::note_lemma(std::string_view word, std::string_view language, std::string_view lemma,
                       bool is_noun) {
  notes_.add(key_of(word, language), note(Note::Lemma, is_noun, 0, key_of(lemma, language)));
}

void Tally::add(std::string_view word, std::string_view language, UrlId page) {
  const std::string key = key_of(word, language);
  notes_.add(key, note(Note::OnPage, page));
  if (contains(word, "’"))
    notes_.add(key,
               note(Note::CurlySpelling, 1, 0, lower_case_ ? lower_case(word, language) : std::string(word)));
}

void Tally::Counter::add(std::string_view word, std::string_view language, UrlId page) {
  constexpr std::size_t kBytesForAWord = 800;  // Leaves room for a counter on each core.
  // Flush only between pages, or a page would be counted twice.
  if (std::exchange(last_page_, page) != page && recent_->counts.size() > tally_.memory_ / kBytesForAWord)
    flush();
  std::string lower;
  if (tally_.lower_case_) word = lower = lower_case(word, language);
  std::string straight;
  if (!all_ascii(word) && contains(word, "’")) {
    if (!tally_.in_other_store_) ++recent_->curly_spellings[std::string(word)];
    word = straight = straighten_apostrophes(word);
  }
  auto found = recent_->counts.find(word);
  if (found == recent_->counts.end()) found = recent_->counts.try_emplace(std::string(word)).first;
  Recent::Counts& counts = found.value();
  ++counts.count;
  if (counts.last_page != page) ++counts.pages;
  counts.last_page = page;
}

void Tally::Counter::flush() {
  const std::scoped_lock lock(tally_.mutex_);
  for (const auto& [key, counts] : recent_->counts)
    tally_.notes_.add(key, note(tally_.in_other_store_ ? Note::OtherCounts : Note::Counts, counts.count,
                                counts.pages, std::string_view(), names_pages_ ? counts.last_page : 0));
  for (const auto& [spelling, count] : recent_->curly_spellings)
    tally_.notes_.add(straighten_apostrophes(spelling), note(Note::CurlySpelling, count, 0, spelling));
  recent_->counts.clear();
  recent_->curly_spellings.clear();
}

void Tally::begin_other_store() {
  in_other_store_ = true;
  own_notes_ = notes_.size();
}

void Tally::drain(const Visit& visit) {
  std::string current;
  std::optional<Summary> summary;
  const auto conclude = [&] {
    summary->spell(current);
    visit(current, summary->word, summary->own_count > 0);
  };
  notes_.drain([&](std::string_view key, std::string_view bytes) {
    if (!summary || key != current) {
      if (summary) conclude();
      summary.emplace();
      current = key;
    }
    summary->add(key, bytes, in_other_store_);
  });
  if (summary) conclude();
}

}  // namespace wikicrawl

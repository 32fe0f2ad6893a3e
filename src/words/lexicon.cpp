#include "words/lexicon.h"

#include <fmt/core.h>

#include <map>

#include "corpus/page_selection.h"
#include "extract/dictionary/edition.h"
#include "store/record_format.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace {

/// Enough for the plural of a variant of a word. It also breaks cycles of forms.
constexpr int kDeepestInheritance = 3;

std::uint64_t key_of(std::string_view word, std::string_view language) {
  return hash64(std::string(language) + "\t" + straighten_apostrophes(word));
}

std::uint32_t key_of(std::string_view pos) { return static_cast<std::uint32_t>(hash64(pos)); }

/// "vulgar slang" is vulgar, and "sometimes vulgar" is not.
bool label_is(std::string_view label, std::string_view wanted) {
  const std::string folded = fold_case(label);
  return folded == wanted || (contains_words(folded, wanted) && !is_hedged(folded));
}

}  // namespace

Lexicon::Lexicon(const Strings& excluded_labels, std::string_view variety) : variety_(variety) {
  for (const std::string& label : excluded_labels) add_once(excluded_labels_, fold_case(trim(label)));
}

void Lexicon::read(const Snapshot& snapshot, const LanguageChoice& language) {
  snapshot.scan_pages([&](const PageHead& head) {
    if (!is_in_language(head, language)) return;
    std::map<std::uint64_t, std::vector<Use>> of_page;
    for (const DictionaryEntry& entry : snapshot.brief_entries(head)) {
      if (!language.matches(entry)) continue;
      const std::uint64_t word = key_of(entry.word, entry.lang_code);
      std::vector<Use>& uses = of_page[word];
      if (entry.senses.empty()) uses.push_back({word, 0, key_of(entry.pos)});
      for (const WordSense& sense : entry.senses) {
        std::ranges::copy(uses_of(sense, entry), std::back_inserter(uses));
        labels_seen_.insert(sense.labels.begin(), sense.labels.end());
      }
    }
    for (const auto& [word, uses] : of_page) {
      if (std::ranges::any_of(uses, [](const Use& use) { return use.marks != 0 || use.form_of != 0; }))
        uses_.insert(uses_.end(), uses.begin(), uses.end());
    }
  });
  std::ranges::sort(uses_, {}, &Use::word);
}

Lexicon::Marks Lexicon::marks_of_labels(const Strings& labels, std::string_view language) const {
  Marks marks = variety_.region_of(labels, language) == Variety::Region::Other ? kOtherRegion : 0;
  for (const std::string& label : labels) {
    const auto is = [&](std::string_view wanted) { return label_is(label, wanted); };
    if (std::ranges::any_of(excluded_labels_, is)) marks |= kExcludedLabel;
    if (is("misspelling")) marks |= kMisspelling;
    if (is("vulgar") || is("offensive") || is("slur")) marks |= kProfane;
  }
  return marks;
}

std::vector<Lexicon::Use> Lexicon::uses_of(const WordSense& sense, const DictionaryEntry& entry) const {
  // A variant is often the other region's spelling of its target, so only inflections inherit a region.
  const bool inherits_region =
      sense.inflected && variety_.region_of(sense.labels, entry.lang_code) == Variety::Region::Unmarked;
  std::vector<Use> uses(std::max<std::size_t>(sense.form_of.size(), 1),
                        {key_of(entry.word, entry.lang_code), 0, key_of(entry.pos),
                         marks_of_labels(sense.labels, entry.lang_code), inherits_region});
  for (std::size_t i = 0; i < sense.form_of.size(); ++i)
    uses[i].form_of = key_of(sense.form_of[i], entry.lang_code);
  return uses;
}

Lexicon::Marks Lexicon::marks_of(const WordSense& sense, const DictionaryEntry& entry) const {
  Marks common = 0xFF;
  for (const Use& use : uses_of(sense, entry)) common &= resolve(use, 0);
  return common;
}

Lexicon::Marks Lexicon::marks_of_word(std::string_view word, std::string_view language) const {
  return common_marks(key_of(word, language), key_of(""), 0);
}

Lexicon::Marks Lexicon::resolve(const Use& use, int depth) const {
  if (use.form_of == 0 || depth >= kDeepestInheritance) return use.marks;
  const Marks inheritable = use.inherits_region ? 0xFF : static_cast<Marks>(~kOtherRegion);
  return use.marks | (inheritable & common_marks(use.form_of, use.pos, depth + 1));
}

Lexicon::Marks Lexicon::common_marks(std::uint64_t word, std::uint32_t pos, int depth) const {
  const auto uses = std::ranges::equal_range(uses_, word, {}, &Use::word);
  if (uses.empty()) return 0;
  const bool has_pos = std::ranges::find(uses, pos, &Use::pos) != uses.end();
  Marks common = 0xFF;
  for (const Use& use : uses) {
    if (common != 0 && (!has_pos || use.pos == pos)) common &= resolve(use, depth);
  }
  return common;
}

Strings Lexicon::warnings() const {
  Strings warnings;
  const Strings seen(labels_seen_.begin(), labels_seen_.end());
  for (const std::string& wanted : excluded_labels_) {
    if (std::ranges::any_of(seen, [&](const std::string& label) { return label_is(label, wanted); }))
      continue;
    warnings.push_back(fmt::format("no sense is labelled '{}'.{}", wanted, did_you_mean(wanted, seen)));
  }
  return warnings;
}

}  // namespace wikicrawl

#include "words/lexicon.h"

#include <fmt/core.h>

#include "extract/dictionary/edition.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace {

/// A plural of a variant of a word; also ends a circle of forms.
constexpr int kDeepestInheritance = 3;

std::string key_of(std::string_view word, std::string_view language) {
  return std::string(language) + "\t" + straighten_apostrophes(word);
}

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
  snapshot.for_each_page([&](const PageHead& head) {
    StringMap<std::vector<Use>> of_page;
    for (const Entry& entry : snapshot.entries(head)) {
      if (!language.matches(entry)) continue;
      std::vector<Use>& uses = of_page[key_of(entry.word, entry.lang_code)];
      if (entry.senses.empty()) uses.push_back({entry.pos});
      for (const Sense& sense : entry.senses) {
        uses.push_back(use_of(sense, entry));
        labels_seen_.insert(sense.labels.begin(), sense.labels.end());
      }
    }
    for (auto& [key, uses] : of_page) {
      if (std::ranges::none_of(uses, [](const Use& use) { return use.marks != 0 || !use.form_of.empty(); }))
        continue;
      std::ranges::move(uses, std::back_inserter(uses_[key]));
    }
  });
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

Lexicon::Use Lexicon::use_of(const Sense& sense, const Entry& entry) const {
  // A variant is often the other region's spelling of its target, so only inflections inherit a region.
  const bool inherits_region =
      sense.inflected && variety_.region_of(sense.labels, entry.lang_code) == Variety::Region::Unmarked;
  return {entry.pos, marks_of_labels(sense.labels, entry.lang_code), inherits_region, sense.form_of};
}

Lexicon::Marks Lexicon::marks_of(const Sense& sense, const Entry& entry) const {
  return resolve(use_of(sense, entry), entry.lang_code, 0);
}

Lexicon::Marks Lexicon::marks_of_word(std::string_view word, std::string_view language) const {
  return common_marks(word, language, "", 0);
}

Lexicon::Marks Lexicon::resolve(const Use& use, std::string_view language, int depth) const {
  if (use.form_of.empty() || depth >= kDeepestInheritance) return use.marks;
  Marks inherited = use.inherits_region ? 0xFF : static_cast<Marks>(~kOtherRegion);
  for (const std::string& lemma : use.form_of) inherited &= common_marks(lemma, language, use.pos, depth + 1);
  return use.marks | inherited;
}

Lexicon::Marks Lexicon::common_marks(std::string_view word, std::string_view language, std::string_view pos,
                                     int depth) const {
  const auto found = uses_.find(key_of(word, language));
  if (found == uses_.end()) return 0;
  const bool has_pos = std::ranges::find(found->second, pos, &Use::pos) != found->second.end();
  Marks common = 0xFF;
  for (const Use& use : found->second) {
    if (common != 0 && (!has_pos || use.pos == pos)) common &= resolve(use, language, depth);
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

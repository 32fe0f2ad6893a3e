#include "words/lexicon.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "corpus/page_selection.h"
#include "extract/dictionary/edition.h"
#include "store/record_format.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace {

/// Enough for the plural of a variant of a word.
constexpr int kDeepestInheritance = 3;

std::uint64_t key_of(std::string_view word, std::string_view language) {
  return hash64(std::string(language) + "\t" + straighten_apostrophes(word));
}

std::uint32_t key_of(std::string_view pos) { return static_cast<std::uint32_t>(hash64(pos)); }

/// Returns whether a label is the wanted one. "vulgar slang" is vulgar, and "sometimes vulgar" is not.
bool label_is(std::string_view label, std::string_view wanted) {
  const std::string folded = fold_case(label);
  return folded == wanted || (contains_words(folded, wanted) && !is_hedged(folded));
}

bool is_out_of_use(const Sense& sense) {
  return std::ranges::any_of(sense.labels, [](const std::string& label) {
    return label_is(label, "obsolete") || label_is(label, "archaic") || label_is(label, "dated") ||
           label_is(label, "historical");
  });
}

Strings folded(const Strings& labels) {
  Strings result;
  for (const std::string& label : labels) add_once(result, fold_case(trim(label)));
  return result;
}

using LabelRule = WordOptions::LabelRule;

/// Returns the marks that go by this rule.
Lexicon::Marks marks_under(LabelRule rule, const WordOptions& options) {
  unsigned marks = 0;
  if (options.label_rule == rule)
    marks |= Lexicon::kExcludedLabel | Lexicon::kMaybeExcluded | Lexicon::kWantedLabel;
  if (options.label_rule.value_or(LabelRule::Main) == rule)
    marks |= Lexicon::kProfane | Lexicon::kMaybeProfane;
  return static_cast<Lexicon::Marks>(marks);
}

}  // namespace

Lexicon::Lexicon(const WordOptions& options)
    : excluded_labels_(folded(options.exclude_labels)),
      wanted_labels_(folded(options.labels)),
      by_main_sense_(marks_under(LabelRule::Main, options)),
      by_any_sense_(marks_under(LabelRule::Any, options)),
      variety_(options.variety) {}

void Lexicon::read(const Snapshot& snapshot, const LanguageChoice& language) {
  snapshot.scan_sites([&](const PageHead& head) {
    if (head.entry_count == 0 && head.rendering.is_degraded)
      uses_.push_back(lost_use(head.title, language.is_any() ? head.lang : language.code(), ""));
    if (!is_in_language(head, language)) return;
    std::map<std::uint64_t, std::vector<Use>> of_page;
    std::set<std::uint64_t> in_use;
    for (const Entry& entry : snapshot.brief_entries(head)) {
      if (!language.matches(entry)) continue;
      const std::uint64_t word = key_of(entry.word, entry.lang_code);
      std::vector<Use>& uses = of_page[word];
      if (entry.senses.empty() && head.rendering.is_degraded) {
        uses.emplace_back(lost_use(entry.word, entry.lang_code, entry.pos)).is_leading =
            !in_use.contains(word);
      } else if (entry.senses.empty()) {
        uses.push_back({word, 0, key_of(entry.pos)});
      }
      for (const Sense& sense : entry.senses) {
        for (const Use& use : uses_of(sense, entry))
          uses.emplace_back(use).is_leading = !in_use.contains(word);
        if (!is_out_of_use(sense)) in_use.insert(word);
        if (!sense.form_of.empty() && has(sense.labels, "misspelling"))
          misspellings_.emplace_back(entry.word, sense.form_of[0]);
        labels_seen_.insert(sense.labels.begin(), sense.labels.end());
      }
    }
    for (const auto& [word, uses] : of_page) {
      if (std::ranges::any_of(uses, [](const Use& use) { return use.marks != 0 || use.form_of != 0; }))
        uses_.insert(uses_.end(), uses.begin(), uses.end());
    }
  });
  std::ranges::sort(uses_, {}, &Use::word);
  for (int depth = 0; depth < kDeepestInheritance; ++depth) {
    std::vector<Marks> inherited;
    for (const Use& use : uses_) inherited.push_back(inherited_by(use));
    for (std::size_t i = 0; i < uses_.size(); ++i) uses_[i].inherited = inherited[i];
  }
}

Lexicon::Marks Lexicon::marks_of_labels(const Strings& labels, std::string_view language) const {
  Marks marks = variety_.region_of(labels, language) == Variety::Region::Other ? kOtherRegion : 0;
  for (const std::string& label : labels) {
    const auto is = [&](std::string_view wanted) { return label_is(label, wanted); };
    if (std::ranges::any_of(excluded_labels_, is)) marks |= kExcludedLabel | kMaybeExcluded;
    if (std::ranges::any_of(wanted_labels_, is)) marks |= kWantedLabel;
    if (is("misspelling")) marks |= kMisspelling;
    if (is("vulgar") || is("offensive") || is("slur")) marks |= kProfane | kMaybeProfane;
  }
  return marks;
}

std::vector<Lexicon::Use> Lexicon::uses_of(const Sense& sense, const Entry& entry) const {
  // A variant is often the other region's spelling of its target, so only inflections inherit a region.
  const bool inherits_region =
      sense.inflected && variety_.region_of(sense.labels, entry.lang_code) == Variety::Region::Unmarked;
  Marks marks = marks_of_labels(sense.labels, entry.lang_code);
  if (sense.may_lack_labels) marks |= kMaybeExcluded | kMaybeProfane;
  std::vector<Use> uses(
      std::max<std::size_t>(sense.form_of.size(), 1),
      {key_of(entry.word, entry.lang_code), 0, key_of(entry.pos), marks, 0, inherits_region});
  for (std::size_t i = 0; i < sense.form_of.size(); ++i)
    uses[i].form_of = key_of(sense.form_of[i], entry.lang_code);
  return uses;
}

Lexicon::Use Lexicon::lost_use(std::string_view word, std::string_view language, std::string_view pos) {
  return {.word = key_of(word, language),
          .pos = key_of(pos),
          .marks = kMaybeExcluded | kMaybeProfane,
          .is_leading = true};
}

Lexicon::Marks Lexicon::marks_of(const Sense& sense, const Entry& entry) const {
  Marks common = 0xFF;
  for (const Use& use : uses_of(sense, entry)) common &= use.marks | inherited_by(use);
  const unsigned of_word = by_main_sense_ | by_any_sense_;
  return static_cast<Marks>((common & ~of_word) | (marks_of_word(entry.word, entry.lang_code) & of_word));
}

Lexicon::Marks Lexicon::marks_of_word(std::string_view word, std::string_view language) const {
  return marks_of_key(key_of(word, language), key_of(""));
}

Lexicon::Marks Lexicon::inherited_by(const Use& use) const {
  if (use.form_of == 0) return 0;
  const Marks inheritable = use.inherits_region ? 0xFF : static_cast<Marks>(~kOtherRegion);
  return inheritable & marks_of_key(use.form_of, use.pos);
}

Lexicon::Marks Lexicon::marks_of_key(std::uint64_t word, std::uint32_t pos) const {
  const auto uses = std::ranges::equal_range(uses_, word, {}, &Use::word);
  if (uses.empty()) return 0;
  const bool has_pos = std::ranges::find(uses, pos, &Use::pos) != uses.end();
  unsigned every = 0xFF;
  unsigned any = 0;
  unsigned main = 0;
  std::array<std::size_t, 8> senses_with{};
  for (const Use& use : uses) {
    const unsigned marks = use.marks | use.inherited;
    if (!has_pos || use.pos == pos) every &= marks;
    any |= marks;
    if (use.is_leading) main |= marks;
    for (unsigned bit = 0; bit < senses_with.size(); ++bit) senses_with.at(bit) += (marks >> bit) & 1U;
  }
  for (unsigned bit = 0; bit < senses_with.size(); ++bit) {
    if (2 * senses_with.at(bit) > uses.size()) main |= 1U << bit;
  }
  return static_cast<Marks>((every & ~(by_main_sense_ | by_any_sense_)) | (main & by_main_sense_) |
                            (any & by_any_sense_));
}

Strings Lexicon::warnings() const {
  Strings warnings;
  const Strings seen(labels_seen_.begin(), labels_seen_.end());
  Strings asked_for = excluded_labels_;
  for (const std::string& label : wanted_labels_) add_once(asked_for, label);
  for (const std::string& wanted : asked_for) {
    if (std::ranges::any_of(seen, [&](const std::string& label) { return label_is(label, wanted); }))
      continue;
    warnings.emplace_back(
        trim(fmt::format("no sense is labelled '{}'. {}", wanted, did_you_mean(wanted, seen))));
  }
  return warnings;
}

}  // namespace wikicrawl

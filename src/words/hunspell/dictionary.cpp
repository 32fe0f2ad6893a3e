#include "words/hunspell/dictionary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "text/unicode.h"
#include "text/word_breaker.h"
#include "text/word_rules.h"
#include "words/hunspell/affix_rules.h"
#include "words/hunspell/ordinals.h"
#include "words/hunspell/settings.h"

namespace wikicrawl {
namespace {

constexpr std::uint32_t kNoSuggest = 1;
constexpr std::uint32_t kPossessive = 2;
constexpr std::uint32_t kElision = 3;
constexpr std::uint32_t kFirstOfOrdinals = 4;
constexpr std::uint32_t kFirstLearnt = 8;
constexpr std::uint32_t kLastFlag = 65'000;  ///< Hunspell's limit.

std::string escaped(std::string_view word) { return replace_all(word, "/", "\\/"); }

/// Numbers the sets of flags, so that a word has one number in place of all its rules.
class FlagSets {
 public:
  /// Returns what follows a word with these flags.
  std::string suffix_for(const std::vector<std::uint32_t>& flags) {
    if (flags.empty()) return "";
    const auto [place, is_new] =
        numbers_.try_emplace(fmt::to_string(fmt::join(flags, ",")), sets_.size() + 1);
    if (is_new) sets_.emplace_back(place->first);
    return fmt::format("/{}", place->second);
  }

  void write(Output& aff) const {
    if (sets_.empty()) return;
    aff.write_line(fmt::format("AF {}", sets_.size()));
    for (const std::string_view flags : sets_) aff.write_line(fmt::format("AF {}", flags));
  }

 private:
  StringMap<std::size_t> numbers_;
  std::vector<std::string_view> sets_;
};

class DictionaryWriter {
 public:
  explicit DictionaryWriter(const WordList& list)
      : list_(list),
        elisions_(word_rule("elision", list.language)),
        vowels_(word_rule("elision-before", list.language)),
        possessives_(word_rule("possessive", list.language)),
        capitals_(word_rule("capital", list.language)),
        is_respelt_(has_word_rule("also-spelt", list.language)),
        ordinals_(list.language, kFirstOfOrdinals) {
    list.words.for_each([&](const ListedWord& word) { add(word); });
    affixes_.learn();
  }

  void write(Output& dic, Output& aff) {
    dic.write_line(std::to_string(affixes_.root_count() + ordinals_.words.size()));
    affixes_.for_each_root(
        [&](const Root& root) { dic.write_line(escaped(root.word) + sets_.suffix_for(flags_of(root))); });
    for (const auto& [word, flags] : ordinals_.words) dic.write_line(word + sets_.suffix_for(flags));
    // This adds to the sets, which the file must have before any rule.
    const std::string rules = language_rules() + learnt_rules();
    aff.write(hunspell_settings(list_));
    aff.write_line("FLAG num");
    sets_.write(aff);
    aff.write_line(fmt::format("NOSUGGEST {}", kNoSuggest));
    aff.write(ordinals_.rules + rules);
  }

 private:
  void add(const ListedWord& listed) {
    // The affix file turns a curly apostrophe into a straight one before the lookup.
    const std::string word = straighten_apostrophes(listed.word);
    const bool may_be_noun = listed.is_noun || listed.lemma.empty();
    SpeltWord spelt{word, listed.lemma.empty() ? word : listed.lemma, listed.profane,
                    !possessives_.empty() && may_be_noun && !contains(word, "'")};
    affixes_.add(spelt);
    const auto add_respelt = [&](const auto& respelt) {
      SpeltWord other = spelt;
      other.word = respelt(word);
      other.lemma = respelt(spelt.lemma);
      if (other.word != word) affixes_.add(other);
    };
    if (is_respelt_)
      add_respelt([&](const std::string& text) { return commonly_spelt(text, list_.language); });
    if (capitals_.empty()) return;
    add_respelt([&](const std::string& text) {
      return text.starts_with(capitals_[0]) ? std::string(capitals_[1]) + text.substr(capitals_[0].size())
                                            : text;
    });
  }

  [[nodiscard]] std::vector<std::uint32_t> flags_of(const Root& root) const {
    std::vector<std::uint32_t> flags;
    if (root.is_offensive) flags.push_back(kNoSuggest);
    if (root.takes_possessive) flags.push_back(kPossessive);
    if (!elisions_.empty() && has(vowels_, without_marks(fold_case(first_characters(root.word, 1)))))
      flags.push_back(kElision);
    for (const std::uint32_t rule : root.rules) flags.push_back(kFirstLearnt + rule);
    return flags;
  }

  [[nodiscard]] std::string language_rules() const {
    std::string text;
    if (!elisions_.empty()) text += fmt::format("PFX {} Y {}\n", kElision, 2 * elisions_.size());
    // Hunspell capitalises "l'eau" by itself, but not "l'Italie".
    for (const std::string_view elided : elisions_)
      text += fmt::format("PFX {0} 0 {1}' .\nPFX {0} 0 {2}' .\n", kElision, elided, capitalised(elided));
    if (!possessives_.empty())
      text += fmt::format("SFX {0} Y 2\nSFX {0} 0 {1} .\nSFX {0} 0 {2} s\n", kPossessive, possessives_[0],
                          possessives_[1]);
    return text;
  }

  std::string learnt_rules() {
    std::string text;
    std::uint32_t flag = kFirstLearnt;
    for (const SuffixRule& rule : affixes_.rules()) {
      text += fmt::format("SFX {0} Y 1\nSFX {0} {1} {2}{3} .\n", flag++,
                          rule.strip.empty() ? "0" : rule.strip, rule.add.empty() ? "0" : rule.add,
                          rule.takes_possessive ? sets_.suffix_for({kPossessive}) : "");
    }
    return text;
  }

  const WordList& list_;
  const TableRow elisions_;
  const TableRow vowels_;
  const TableRow possessives_;
  const TableRow capitals_;
  const bool is_respelt_;
  const Ordinals ordinals_;
  AffixRules affixes_{kLastFlag - kFirstLearnt};
  FlagSets sets_;
};

}  // namespace

bool hunspell_holds(const ListedWord& word, std::string_view /*language*/) {
  constexpr std::size_t kMostBytes = 254;
  return word.word.find_first_of(" \\") == std::string::npos && !word.word.starts_with('/') &&
         word.word.size() <= kMostBytes;
}

void write_flat_hunspell(const WordList& list, Output& dic) {
  dic.write_line(std::to_string(list.words.size()));
  list.words.for_each(
      [&](const ListedWord& word) { dic.write_line(escaped(straighten_apostrophes(word.word))); });
}

void write_hunspell(const WordList& list, Output& dic, Output& aff) {
  DictionaryWriter(list).write(dic, aff);
}

}  // namespace wikicrawl

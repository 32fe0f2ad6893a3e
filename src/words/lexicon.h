#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "extract/language_choice.h"
#include "store/store.h"
#include "words/list_needs.h"
#include "words/variety.h"

namespace wikicrawl {

/// Classifies a dictionary's senses by their labels. A form inherits from its lemma, so this reads all
/// entries of the language first.
class Lexicon {
 public:
  using Marks = std::uint8_t;
  static constexpr Marks kExcludedLabel = 1U << 0U;
  static constexpr Marks kOtherRegion = 1U << 1U;
  static constexpr Marks kMisspelling = 1U << 2U;
  static constexpr Marks kProfane = 1U << 3U;
  static constexpr Marks kWantedLabel = 1U << 4U;
  // A sense has these if it has the label, or if its labels may be lost.
  static constexpr Marks kMaybeExcluded = 1U << 5U;
  static constexpr Marks kMaybeProfane = 1U << 6U;

  explicit Lexicon(const WordOptions& options);

  void read(const Snapshot& snapshot, const LanguageChoice& language);

  /// Returns the sense's own marks and its lemma's. A mark that goes by the main or by any sense is the whole
  /// word's.
  [[nodiscard]] Marks marks_of(const Sense& sense, const Entry& entry) const;
  [[nodiscard]] Marks marks_of_labels(const Strings& labels, std::string_view language) const;
  /// Returns a word's marks, each by its rule; none for a word that has no entry.
  [[nodiscard]] Marks marks_of_word(std::string_view word, std::string_view language) const;

  /// Returns each misspelling with the word that was meant.
  [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& misspellings() const {
    return misspellings_;
  }

  /// Returns a warning, with a suggestion, for each label asked for that no sense has.
  [[nodiscard]] Strings warnings() const;

 private:
  /// A sense, once for each word that it is a form of. Words are hashed, so that millions fit in memory.
  struct Use {
    std::uint64_t word = 0;
    std::uint64_t form_of = 0;
    std::uint32_t pos = 0;
    Marks marks = 0;
    Marks inherited = 0;
    bool inherits_region = false;
    bool is_leading = false;  ///< No sense that is still in use comes before it.
  };

  [[nodiscard]] std::vector<Use> uses_of(const Sense& sense, const Entry& entry) const;
  /// Returns the use that stands for senses which a failed call may have cost a word.
  [[nodiscard]] static Use lost_use(std::string_view word, std::string_view language, std::string_view pos);
  [[nodiscard]] Marks inherited_by(const Use& use) const;
  [[nodiscard]] Marks marks_of_key(std::uint64_t word, std::uint32_t pos) const;

  Strings excluded_labels_;
  Strings wanted_labels_;
  Marks by_main_sense_;
  Marks by_any_sense_;
  Variety variety_;
  std::deque<Use> uses_;  ///< Sorted. Only for words with a sense that is marked or is a form.
  StringSet labels_seen_;
  std::vector<std::pair<std::string, std::string>> misspellings_;
};

}  // namespace wikicrawl

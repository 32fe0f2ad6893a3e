#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "base/sorter.h"
#include "base/strings.h"
#include "model/records.h"

namespace wikicrawl {

struct ListedWord {
  std::string word;
  std::uint64_t count = 0;
  std::uint64_t pages = 0;
  Strings ipa;
  bool profane = false;
  std::string lemma{};  ///< The one that starts most like it, with straight apostrophes. Empty if unknown.
  bool is_noun = false;
  UrlId page = 0;  ///< One that has the word; 0 for a word of the user's own.
};

/// Returns the logarithm to base 10 of a count in a billion words, to two places. It is 0 for a count of 0.
double zipf_value(std::uint64_t count, std::uint64_t total);

/// Counts words, and the pages that they are on, in bounded memory. Straight and curly apostrophes count as
/// the same.
class Tally {
 public:
  /// `is_own` is false for a word that only the other store has.
  using Visit = std::function<void(std::string_view key, ListedWord& word, bool is_own)>;

  /// Gathers counts on one thread, and hands them to the tally from time to time.
  class Counter {
   public:
    /// Without `names_pages`, ListedWord::page stays 0, which makes the temporary files much smaller.
    explicit Counter(Tally& tally, bool names_pages = true);
    ~Counter();

    /// Counts a word. All words of a page must be added consecutively.
    void add(std::string_view word, std::string_view language, UrlId page);
    /// Adds the buffered counts to the tally. Call it last.
    void flush();

   private:
    struct Recent;

    Tally& tally_;
    const bool names_pages_;
    std::unique_ptr<Recent> recent_;
    UrlId last_page_ = 0;
  };

  explicit Tally(bool lower_case, std::size_t memory = Sorter::kDefaultMemory)
      : lower_case_(lower_case), memory_(memory), notes_(memory) {}

  /// Counts a word without a buffer, for words that seldom repeat, such as titles.
  void add(std::string_view word, std::string_view language, UrlId page);
  void add_ipa(std::string_view word, std::string_view language, const Strings& ipa);
  /// Notes whether an entry of a word is profane. The word is only if all its entries are.
  void note_profanity(std::string_view word, std::string_view language, bool profane);

  void note_lemma(std::string_view word, std::string_view language, std::string_view lemma, bool is_noun);
  /// Starts on the store of --counts-from: later additions replace the counts so far, but add no words to the
  /// list.
  void begin_other_store();
  /// Returns whether nothing was added to the current store.
  [[nodiscard]] bool empty() const { return notes_.size() == own_notes_; }
  /// Returns the spelling by which a word is counted and matched.
  [[nodiscard]] std::string key_of(std::string_view word, std::string_view language) const;

  /// Visits the words in the order of their keys, each in its commonest spelling. That empties the tally.
  void drain(const Visit& visit);

 private:
  bool lower_case_;
  std::size_t memory_;
  std::mutex mutex_;
  Sorter notes_;
  bool in_other_store_ = false;
  std::uint64_t own_notes_ = 0;  ///< How many notes were added before begin_other_store().
};

}  // namespace wikicrawl

#pragma once

#include <functional>
#include <memory>

#include "extract/language_choice.h"
#include "store/store.h"
#include "text/by_language.h"
#include "text/sentence_breaker.h"
#include "text/word_breaker.h"

namespace wikicrawl {

/// A word in its sentence. The views are valid during the visit.
struct Token {
  enum class Place : std::uint8_t {
    First,     ///< It starts the sentence.
    Next,      ///< Only spaces and punctuation are between it and the token before.
    AfterGap,  ///< A number, a formula or another language comes before it.
  };

  std::string_view word;
  std::string_view language;
  Place place = Place::Next;
  bool is_elided = false;  ///< Such as the "l’" of "l’eau", which is no word of a list.
};

/// Finds the words of pages that are in one language. For one thread at a time.
class WordFinder {
 public:
  explicit WordFinder(const LanguageChoice& language) : language_(language) {}

  void for_each_word(const Article& article,
                     const std::function<void(std::string_view word, std::string_view language)>& visit);
  /// Slower, as it finds the sentences too.
  void for_each_token(const Article& article, const std::function<void(const Token&)>& visit);

 private:
  /// Null for a language that is not wanted.
  WordBreaker* breaker_for(const std::string& tag);

  const LanguageChoice& language_;
  KnownChunks known_;
  ByLanguage<WordBreaker> word_breakers_;
  ByLanguage<SentenceBreaker> sentence_breakers_;
};

/// One thread's share of a pass over the pages.
class TextReader {
 public:
  virtual ~TextReader() = default;
  virtual void read(const Article& article, UrlId page) = 0;
  virtual void finish() = 0;
};

/// Reads each page but the duplicates, on several threads. Returns the languages that they are written in.
StringSet read_all_text(const Snapshot& snapshot,
                        const std::function<std::unique_ptr<TextReader>()>& make_reader);

}  // namespace wikicrawl

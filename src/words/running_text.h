#pragma once

#include <functional>
#include <memory>

#include "corpus/duplicates.h"
#include "extract/language_choice.h"
#include "text/by_language.h"
#include "text/word_breaker.h"
#include "views/repeated_sentences.h"
#include "views/sentence_breakers.h"
#include "wikicrawl/words.h"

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
  void for_each_token(const Article& article, SentenceBreaker& sentences,
                      const std::function<void(const Token&)>& visit);

 private:
  /// Null for a language that is not wanted.
  WordBreaker* breaker_for(const std::string& tag);

  const LanguageChoice& language_;
  KnownChunks known_;
  ByLanguage<WordBreaker> word_breakers_;
};

/// One thread's share of a pass over the pages.
class TextReader {
 public:
  virtual ~TextReader() = default;
  virtual void read(const Article& article, UrlId page, SentenceBreaker& sentences) = 0;
  virtual void finish() = 0;
};

/// The text of a store that is counted: the chosen parts of the chosen pages, without duplicates.
class RunningText {
 public:
  RunningText(const Snapshot& snapshot, const WordOptions& options);

  /// Reads each page, on several threads. Returns the languages that they are written in.
  StringSet read(const std::function<std::unique_ptr<TextReader>()>& make_reader);

 private:
  const unsigned threads_;
  SentenceBreakers breakers_;
  const Duplicates duplicates_;
  const PageReader pages_;
  RepeatedSentences repeated_;
};

/// Returns, by id, which pages the options' filters on pages keep. Nothing if they have none.
std::optional<std::vector<bool>> choose_pages(const Snapshot& snapshot, const WordOptions& options);

}  // namespace wikicrawl

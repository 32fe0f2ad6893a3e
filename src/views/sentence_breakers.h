#pragma once

#include "text/by_language.h"
#include "text/sentence_breaker.h"

namespace wikicrawl {

/// A sentence breaker for each language and thread, with the user's abbreviations.
class SentenceBreakers {
 public:
  /// Reads the files of --abbreviations. Throws a usage Error for one that is no list.
  SentenceBreakers(const Strings& paths, unsigned threads);

  /// Returns a breaker, which is valid until that thread's next call.
  SentenceBreaker& get(const std::string& language, unsigned thread) {
    return breakers_.at(thread).get(language, abbreviations_);
  }

 private:
  Strings abbreviations_;
  std::vector<ByLanguage<SentenceBreaker>> breakers_;
};

}  // namespace wikicrawl

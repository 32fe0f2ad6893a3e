#include "words/true_case.h"

#include "base/sorter.h"
#include "text/unicode.h"
#include "words/tally.h"

namespace wikicrawl {
namespace {

std::uint64_t hash_of(std::string_view lower_case_word) {
  return hash64(straighten_apostrophes(lower_case_word));
}

/// Returns whether the word is `lower` with only its first letter changed, which "NASA" is not.
bool is_capitalised(std::string_view word, std::string_view lower) {
  std::size_t first_size = 0;
  next_code_point(word, first_size);
  return word != lower && lower.ends_with(word.substr(first_size));
}

/// Counts the words within sentences: each in lower case, after a sign for how it was written.
class CaseCounter final : public TextReader {
 public:
  CaseCounter(const LanguageChoice& language, Tally& tally) : finder_(language), counter_(tally) {}

  void read(const Article& article, UrlId page, SentenceBreaker& sentences) override {
    finder_.for_each_token(article, sentences, [&](const Token& token) {
      if (token.place == Token::Place::First) return;
      const std::string lower = lower_case(token.word, token.language);
      if (lower == token.word) counter_.add("a" + lower, "", page);
      if (is_capitalised(token.word, lower)) counter_.add("A" + lower, "", page);
    });
  }
  void finish() override { counter_.flush(); }

 private:
  WordFinder finder_;
  Tally::Counter counter_;
};

}  // namespace

TrueCase::TrueCase(RunningText& text, const LanguageChoice& language) {
  Tally tally(false);
  text.read([&] { return std::make_unique<CaseCounter>(language, tally); });
  Sorter by_hash;
  tally.drain([&](std::string_view key, const ListedWord& word, bool /*is_own*/) {
    by_hash.add(number_key(hash_of(key.substr(1))), key[0] + number_key(word.count));
  });
  Output hashes(file_);
  by_hash.for_each_group([&](std::string_view key, const std::vector<std::string_view>& counts) {
    std::uint64_t lower = 0;
    std::uint64_t capitalised = 0;
    for (const std::string_view count : counts)
      (count[0] == 'a' ? lower : capitalised) += read_number(count.substr(1));
    const std::uint64_t hash = read_number(key);
    if (lower > capitalised) hashes.write({reinterpret_cast<const char*>(&hash), sizeof hash});
  });
  hashes.finish();
  lower_case_words_ = {reinterpret_cast<const std::uint64_t*>(file_.content().begin()),
                       file_.size() / sizeof(std::uint64_t)};
}

std::string_view TrueCase::spelling_of(const Token& token, std::string& buffer) const {
  if (token.place != Token::Place::First) return token.word;
  buffer = lower_case(token.word, token.language);
  const bool is_lower_elsewhere =
      is_capitalised(token.word, buffer) && std::ranges::binary_search(lower_case_words_, hash_of(buffer));
  return is_lower_elsewhere ? buffer : token.word;
}

}  // namespace wikicrawl

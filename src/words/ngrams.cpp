#include "words/ngrams.h"

#include <fmt/format.h>

#include "corpus/page_selection.h"
#include "text/unicode.h"
#include "words/user_words.h"
#include "words/word_filters.h"

namespace wikicrawl {
namespace {

class NgramCounter final : public TextReader {
 public:
  NgramCounter(const WordSource& source, std::size_t size, WordTest keeps, Tally& tally)
      : source_(source),
        size_(size),
        keeps_(std::move(keeps)),
        finder_(source.language),
        counter_(tally, false) {}

  void read(const Article& article, UrlId page, SentenceBreaker& sentences) override {
    Strings window;
    std::string buffer;
    finder_.for_each_token(article, sentences, [&](const Token& token) {
      if (token.place != Token::Place::Next) window.clear();
      if (window.size() == size_) window.erase(window.begin());
      const std::string_view word =
          source_.true_case != nullptr ? source_.true_case->spelling_of(token, buffer) : token.word;
      window.push_back(source_.options.lower_case ? lower_case(word, token.language) : std::string(word));
      if (!keeps_(window.back())) window.clear();
      if (window.size() == size_) counter_.add(join(window, " "), token.language, page);
    });
  }
  void finish() override { counter_.flush(); }

 private:
  const WordSource& source_;
  std::size_t size_;
  WordTest keeps_;
  WordFinder finder_;
  Tally::Counter counter_;
};

}  // namespace

StringSet count_ngrams(const WordSource& source, std::size_t size, const std::function<WordTest()>& make_test,
                       Tally& tally) {
  return source.text->read([&] { return std::make_unique<NgramCounter>(source, size, make_test(), tally); });
}

NgramList make_ngram_list(const Snapshot& snapshot, const WordOptions& options, std::size_t size) {
  const LanguageChoice language(options.lang);
  WordOptions of_words = options;
  of_words.min_count = of_words.min_pages = 0;
  const std::string code = language.is_any() ? commonest_language(snapshot) : language.code();
  NgramList list{SortedWords(options.sort, code), {}};
  StringSet excluded;
  for (const std::string& word : read_word_files(options.exclude_words, list.warnings))
    excluded.insert(Tally(options.lower_case).key_of(word, code));
  const auto make_test = [&]() -> WordTest {
    return [&excluded, filters = make_word_filters(of_words)](const std::string& word) {
      return (excluded.empty() || !excluded.contains(straighten_apostrophes(word))) &&
             std::ranges::all_of(filters, [&](const WordFilter& filter) { return filter.keeps({word}); });
    };
  };

  RunningText text(snapshot, options);
  const auto true_case = options.true_case ? std::make_unique<TrueCase>(text, language) : nullptr;
  Tally tally(false);
  const StringSet languages =
      count_ngrams({snapshot, language, options, true_case.get(), nullptr, &text}, size, make_test, tally);
  SortedWords by_count(options.top ? WordOptions::Sort::Count : WordOptions::Sort::Bytes, code);
  tally.drain([&](std::string_view /*key*/, ListedWord& ngram, bool /*is_own*/) {
    list.total += ngram.count;
    ngram.word = with_apostrophes(std::move(ngram.word), options.apostrophe);
    if (ngram.count >= options.min_count && ngram.pages >= options.min_pages)
      (options.top ? by_count : list.ngrams).add(ngram);
  });
  by_count.for_each([&](const ListedWord& ngram) {
    if (list.ngrams.size() < options.top) list.ngrams.add(ngram);
  });
  if (list.ngrams.size() > 0) return list;
  if (!language.is_known()) language.reject("lang", {});
  list.warnings.push_back("no n-gram passes the filters. The store has " + describe_languages(languages) +
                          ".");
  return list;
}

void write_ngrams(const NgramList& list, const WordOptions& options, Output& output) {
  if (options.header) output.write_line(options.zipf ? "ngram\tcount\tzipf" : "ngram\tcount");
  list.ngrams.for_each([&](const ListedWord& ngram) {
    output.write_line(options.zipf ? fmt::format("{}\t{}\t{:.2f}", ngram.word, ngram.count,
                                                 zipf_value(ngram.count, list.total))
                                   : fmt::format("{}\t{}", ngram.word, ngram.count));
  });
}

}  // namespace wikicrawl

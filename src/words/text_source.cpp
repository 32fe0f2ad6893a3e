#include "corpus/duplicates.h"
#include "corpus/page_selection.h"
#include "extract/dictionary/glosses.h"
#include "store/record_format.h"
#include "words/sources.h"

namespace wikicrawl {

namespace {

class WordCounter final : public TextReader {
 public:
  WordCounter(const WordSource& source, Tally& tally)
      : true_case_(source.true_case), finder_(source.language), counter_(tally) {}

  void read(const Article& article, UrlId page, SentenceBreaker& sentences) override {
    if (true_case_ == nullptr) {
      finder_.for_each_word(article, [&](std::string_view word, std::string_view language) {
        counter_.add(word, language, page);
      });
      return;
    }
    std::string buffer;
    finder_.for_each_token(article, sentences, [&](const Token& token) {
      if (!token.is_elided) counter_.add(true_case_->spelling_of(token, buffer), token.language, page);
    });
  }
  void finish() override { counter_.flush(); }

 private:
  const TrueCase* true_case_;
  WordFinder finder_;
  Tally::Counter counter_;
};

}  // namespace

Survey count_text(const WordSource& source, Tally& tally) {
  Survey survey;
  survey.languages = source.text->read([&] { return std::make_unique<WordCounter>(source, tally); });
  if (!tally.empty() || survey.languages.empty()) return survey;
  const bool has_language = std::ranges::any_of(
      survey.languages, [&](const std::string& language) { return source.language.matches_tag(language); });
  survey.emptied_by = has_language ? "the choice of text" : "--lang";
  return survey;
}

Survey count_titles(const WordSource& source, Tally& tally) {
  Survey survey;
  const bool is_dictionary = source.snapshot.counters().dictionary_pages > 0;
  const Duplicates duplicates(source.snapshot);
  source.snapshot.scan_pages([&](const PageHead& head) {
    if (head.entry_count == 0) survey.note_language(head.lang);
    std::string first_word;
    for_each_headword(head, [&](const Headword& headword) {
      survey.note_language(headword.lang);
      if (first_word.empty()) first_word = headword.word;
    });
    if (!is_in_language(head, source.language) || !source.has(head)) return;
    if (const auto original = duplicates.original_of(head.id)) {
      if (source.snapshot.page(*original).value_or(PageHead{}).title == head.title) return;
    }
    const Edition* edition = is_dictionary ? Edition::of_language(head.lang) : nullptr;
    std::string title = edition == nullptr ? head.title : word_of_title(head.title, *edition);
    if (title.empty()) title = first_word;
    if (!title.empty() && (edition == nullptr || without_subpage(title, *edition) == title))
      tally.add(title, source.language.is_any() ? head.lang : source.language.code(), head.id);
  });
  if (tally.empty() && !source.language.is_any() && !survey.languages.empty()) survey.emptied_by = "--lang";
  return survey;
}

}  // namespace wikicrawl

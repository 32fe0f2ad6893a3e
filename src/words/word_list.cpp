#include "words/word_list.h"

#include <map>

#include "extract/language_choice.h"
#include "text/collation.h"
#include "text/languages.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace {

using From = WordOptions::From;
using Sort = WordOptions::Sort;

void count_text(const Article& article, UrlId id, const LanguageChoice& language,
                std::map<std::string, WordBreaker>& breakers, Tally& tally) {
  const std::string_view text = article.page.text;
  for (std::size_t i = 0; i <= article.runs.size(); ++i) {
    const std::size_t begin = i == 0 ? 0 : article.runs[i - 1].begin;
    const std::size_t end = i < article.runs.size() ? article.runs[i].begin : text.size();
    const std::string& tag =
        i == 0 || article.runs[i - 1].lang.empty() ? article.page.lang : article.runs[i - 1].lang;
    if (tag == kNoLanguage || !language.matches_tag(tag)) continue;
    breakers.try_emplace(tag, tag).first->second.split(text.substr(begin, end - begin),
                                                       [&](std::string_view word) { tally.add(word, id); });
  }
}

void sort_words(std::vector<ListedWord>& words, Sort sort, std::string_view language) {
  const Collation collation(language);
  std::vector<std::pair<std::string, ListedWord>> keyed;
  for (ListedWord& word : words)
    keyed.emplace_back(sort == Sort::Bytes ? "" : collation.sort_key(word.word), std::move(word));
  std::ranges::sort(keyed, [&](const auto& left, const auto& right) {
    if (sort == Sort::Count && left.second.count != right.second.count)
      return left.second.count > right.second.count;
    return std::tie(left.first, left.second.word) < std::tie(right.first, right.second.word);
  });
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = std::move(keyed[i].second);
}

}  // namespace

WordList make_word_list(const Snapshot& snapshot, const WordOptions& options) {
  From from = options.from;
  if (from == From::Default) from = snapshot.counters().dictionary_pages > 0 ? From::Headwords : From::Text;
  const LanguageChoice language(options.lang);
  std::map<std::string, WordBreaker> breakers;
  std::string corpus_language;
  Tally tally;
  snapshot.for_each_page([&](const PageHead& head) {
    if (corpus_language.empty()) corpus_language = head.lang;
    if (from == From::Text) {
      if (!snapshot.duplicate_of(head))
        count_text(snapshot.article(head), head.id, language, breakers, tally);
    } else if (from == From::Titles) {
      if (language.matches_page(head.lang, snapshot.entries(head))) tally.add(head.title, head.id);
    } else {
      for (const Entry& entry : snapshot.entries(head)) {
        if (language.matches(entry)) tally.add(entry.word, head.id);
      }
    }
  });
  WordList list{std::move(tally).take()};
  if (list.words.empty() && !language.is_known()) language.reject("--lang", {});
  sort_words(list.words, options.sort, language.is_any() ? corpus_language : language.code());
  return list;
}

}  // namespace wikicrawl

#include <map>

#include "extract/dictionary/glosses.h"
#include "text/languages.h"
#include "text/word_breaker.h"
#include "words/sources.h"

namespace wikicrawl {

Survey count_text(const Source& source, Tally& tally) {
  Survey survey;
  std::map<std::string, WordBreaker> breakers;
  source.snapshot.for_each_page([&](const PageHead& head) {
    if (source.snapshot.duplicate_of(head)) return;
    survey.languages.insert(head.lang);
    const Article article = source.snapshot.article(head);
    const std::string_view text = article.page.text;
    for (std::size_t i = 0; i <= article.runs.size(); ++i) {
      const std::size_t begin = i == 0 ? 0 : article.runs[i - 1].begin;
      const std::size_t end = i < article.runs.size() ? article.runs[i].begin : text.size();
      const std::string& tag =
          i == 0 || article.runs[i - 1].lang.empty() ? head.lang : article.runs[i - 1].lang;
      if (tag == kNoLanguage || !source.language.matches_tag(tag)) continue;
      breakers.try_emplace(tag, tag).first->second.split(
          text.substr(begin, end - begin), [&](std::string_view word) { tally.add(word, tag, head.id); });
    }
  });
  if (tally.empty() && !source.language.is_any() && !survey.languages.empty()) survey.emptied_by = "--lang";
  return survey;
}

Survey count_titles(const Source& source, Tally& tally) {
  Survey survey;
  const bool is_dictionary = source.snapshot.counters().dictionary_pages > 0;
  source.snapshot.for_each_page([&](const PageHead& head) {
    const std::vector<Entry> entries = source.snapshot.entries(head);
    if (entries.empty()) survey.languages.insert(head.lang);
    for (const Entry& entry : entries) survey.languages.insert(entry.lang);
    if (!source.language.matches_page(head.lang, entries)) return;
    if (const auto original = source.snapshot.duplicate_of(head)) {
      if (source.snapshot.page(*original).value_or(PageHead{}).title == head.title) return;
    }
    const Edition* edition = is_dictionary ? Edition::of_language(head.lang) : nullptr;
    const std::string title =
        edition == nullptr ? head.title
                           : word_of_title(head.title, entries.empty() ? "" : entries[0].word, *edition);
    if (!title.empty())
      tally.add(title, source.language.is_any() ? head.lang : source.language.code(), head.id);
  });
  if (tally.empty() && !source.language.is_any() && !survey.languages.empty()) survey.emptied_by = "--lang";
  return survey;
}

}  // namespace wikicrawl



#include <atomic>
#include <deque>

#include "base/parallel.h"
#include "corpus/page_selection.h"
#include "extract/dictionary/glosses.h"
#include "store/record_format.h"
#include "text/languages.h"
#include "text/word_breaker.h"
#include "words/sources.h"

namespace wikicrawl {

namespace {

struct PackedText {
  UrlId id;
  std::string lang;
  std::string bytes;
};

/// One thread's share of the counting.
class TextCounter {
 public:
  TextCounter(const LanguageChoice& language, Tally& tally) : language_(language), counter_(tally) {}

  void add(const PackedText& page) {
    const Article article = unpack_text({}, page.bytes);
    const std::string_view text = article.page.text;
    const std::string* tag = nullptr;
    const WordBreaker::Emit count = [&](std::string_view word) { counter_.add(word, *tag, page.id); };
    for (std::size_t i = 0; i <= article.runs.size(); ++i) {
      const std::size_t begin = i == 0 ? 0 : article.runs[i - 1].begin;
      const std::size_t end = i < article.runs.size() ? article.runs[i].begin : text.size();
      tag = i == 0 || article.runs[i - 1].lang.empty() ? &page.lang : &article.runs[i - 1].lang;
      if (*tag != kNoLanguage && language_.matches_tag(*tag))
        breaker_for(*tag).split(text.substr(begin, end - begin), count);
    }
  }

  void finish() { counter_.flush(); }

 private:
  WordBreaker& breaker_for(const std::string& tag) {
    // Bounded, as each breaker holds ICU buffers and a site can invent any number of language tags.
    constexpr std::size_t kMostBreakers = 2048;
    if (breakers_.size() == kMostBreakers) breakers_.clear();
    return breakers_.try_emplace(tag, tag, &known_).first->second;
  }

  const LanguageChoice& language_;
  Tally::Counter counter_;
  KnownChunks known_;
  StringMap<WordBreaker> breakers_;
};

}  // namespace

Survey count_text(const WordSource& source, Tally& tally) {
  constexpr std::size_t kBytesInABatch = 4 << 20;
  constexpr unsigned kMostThreads = 4;  // Each has some 20 MB of tables.
  std::deque<TextCounter> counters;
  while (counters.size() < std::min(worker_count(), kMostThreads))
    counters.emplace_back(source.language, tally);
  std::vector<PackedText> batch;
  std::size_t bytes = 0;
  const auto count_batch = [&] {
    std::atomic<std::size_t> next = 0;
    in_parallel(counters.size(), [&](std::size_t thread) {
      for (std::size_t i = next++; i < batch.size(); i = next++) counters[thread].add(batch[i]);
    });
    batch.clear();
    bytes = 0;
  };

  Survey survey;
  source.snapshot.scan_pages([&](const PageHead& head) {
    if (source.snapshot.duplicate_of(head)) return;
    survey.note_language(head.lang);
    batch.push_back({head.id, head.lang, source.snapshot.page_part(head.id, PagePart::Text)});
    bytes += sizeof(PackedText) + batch.back().bytes.size();
    if (bytes >= kBytesInABatch) count_batch();
  });
  count_batch();
  for (TextCounter& counter : counters) counter.finish();
  if (tally.empty() && !source.language.is_any() && !survey.languages.empty()) survey.emptied_by = "--lang";
  return survey;
}

Survey count_titles(const WordSource& source, Tally& tally) {
  Survey survey;
  const bool is_dictionary = source.snapshot.counters().dictionary_pages > 0;
  source.snapshot.scan_pages([&](const PageHead& head) {
    if (head.entry_count == 0) survey.note_language(head.lang);
    std::string first_word;
    for_each_headword(head, [&](const Headword& headword) {
      survey.note_language(headword.lang);
      if (first_word.empty()) first_word = headword.word;
    });
    if (!is_in_language(head, source.language)) return;
    if (const auto original = source.snapshot.duplicate_of(head)) {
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

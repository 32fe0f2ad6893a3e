#include "words/running_text.h"

#include "base/parallel.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using Place = Token::Place;

/// The part of a page's text that is in one language.
struct Stretch {
  std::size_t begin;
  std::size_t end;
  const std::string& tag;
};

/// There is one more than the page has runs.
Stretch stretch_of(const Article& article, std::size_t i) {
  const std::vector<LanguageRun>& runs = article.runs;
  return {i == 0 ? 0 : runs[i - 1].begin, i < runs.size() ? runs[i].begin : article.page.text.size(),
          i == 0 || runs[i - 1].lang.empty() ? article.page.lang : runs[i - 1].lang};
}

bool has_letter_or_digit(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (is_digit(text[offset]) || is_letter(next_code_point(text, offset))) return true;
  }
  return false;
}

/// Makes tokens of one sentence's words, by looking at what the word breaker has passed over.
class Tokenizer {
 public:
  explicit Tokenizer(const std::function<void(const Token&)>& visit) : visit_(visit) {}

  void add(std::string_view text, std::string_view language, WordBreaker* breaker) {
    if (breaker == nullptr) {
      pass_over(text);
      return;
    }
    language_ = language;
    const WordBreaker::Emit take = [this](std::string_view word) { take_word(word); };
    for (; !text.empty(); text = after(text, " ")) {
      unread_ = before(text, " ");
      breaker->split(unread_, take);
      pass_over(unread_);
    }
  }

 private:
  void pass_over(std::string_view text) {
    if (has_letter_or_digit(text)) place_ = Place::AfterGap;
  }

  void take_word(std::string_view word) {
    // Looking further could find the word within an elision, or take long in a text without spaces.
    constexpr std::size_t kFarthest = 200;
    const std::size_t at = place_of(word, unread_.substr(0, word.size() + kFarthest));
    if (at == std::string_view::npos) {
      unread_ = {};  // The breaker has respelt it.
    } else {
      take_prefix(unread_.substr(0, at));
      unread_.remove_prefix(at + word.size());
    }
    emit(word, false);
  }

  /// Passes over the "u" of "qu’un" when it looks for "un".
  static std::size_t place_of(std::string_view word, std::string_view text) {
    std::size_t at = text.find(word);
    while (at != std::string_view::npos && at > 0 && is_alpha(text[at - 1]) && is_alpha(word[0]))
      at = text.find(word, at + 1);
    return at;
  }

  void take_prefix(std::string_view prefix) {
    std::size_t punctuation = 0;
    for (std::size_t next = 0;
         next < prefix.size() && !is_digit(prefix[next]) && !is_letter(next_code_point(prefix, next));)
      punctuation = next;
    prefix.remove_prefix(punctuation);
    const bool is_elided = (prefix.ends_with('\'') || prefix.ends_with("’")) &&
                           is_letter(first_code_point(prefix)) && has_elisions(language_);
    is_elided ? emit(prefix, true) : pass_over(prefix);
  }

  void emit(std::string_view word, bool is_elided) {
    visit_({word, language_, std::exchange(place_, Place::Next), is_elided});
  }

  const std::function<void(const Token&)>& visit_;
  std::string_view language_;
  std::string_view unread_;
  Place place_ = Place::First;
};

constexpr unsigned kMostThreads = 8;  // Each has some 20 MB of tables.

}  // namespace

WordBreaker* WordFinder::breaker_for(const std::string& tag) {
  return tag != kNoLanguage && language_.matches_tag(tag) ? &word_breakers_.get(tag, &known_) : nullptr;
}

void WordFinder::for_each_word(
    const Article& article,
    const std::function<void(std::string_view word, std::string_view language)>& visit) {
  const std::string_view text = article.page.text;
  for (std::size_t i = 0; i <= article.runs.size(); ++i) {
    const Stretch stretch = stretch_of(article, i);
    if (WordBreaker* breaker = breaker_for(stretch.tag))
      breaker->split(text.substr(stretch.begin, stretch.end - stretch.begin),
                     [&](std::string_view word) { visit(word, stretch.tag); });
  }
}

void WordFinder::for_each_token(const Article& article, SentenceBreaker& sentences,
                                const std::function<void(const Token&)>& visit) {
  const std::string_view text = article.page.text;
  std::size_t i = 0;
  sentences.split(text, [&](std::string_view sentence) {
    Tokenizer tokenizer(visit);
    while (!sentence.empty()) {
      const auto begin = static_cast<std::size_t>(sentence.begin() - text.begin());
      while (stretch_of(article, i).end <= begin) ++i;
      const Stretch stretch = stretch_of(article, i);
      const std::string_view part = sentence.substr(0, stretch.end - begin);
      tokenizer.add(part, stretch.tag, breaker_for(stretch.tag));
      sentence.remove_prefix(part.size());
    }
  });
}

RunningText::RunningText(const Snapshot& snapshot, const WordOptions& options)
    : threads_(std::min(core_count(), kMostThreads)),
      breakers_(options.abbreviations, threads_),
      duplicates_(snapshot),
      pages_(snapshot, text_choice_of(options), PageReader::Needs::Text,
             [this](const PageHead& head) { return !duplicates_.original_of(head.id); }) {
  if (!options.unique) return;
  repeated_ = RepeatedSentences(pages_, threads_,
                                [&](PageView& page, unsigned thread, const SentenceBreaker::Emit& take) {
                                  const Article article = std::move(page).take_text();
                                  breakers_.get(article.page.lang, thread).split(article.page.text, take);
                                });
}

StringSet RunningText::read(const std::function<std::unique_ptr<TextReader>()>& make_reader) {
  std::vector<std::unique_ptr<TextReader>> readers;
  while (readers.size() < threads_) readers.push_back(make_reader());
  const auto read_page = [&](const PageHead& head, PageView& page, unsigned thread) {
    Article article = std::move(page).take_text();
    SentenceBreaker& sentences = breakers_.get(head.lang, thread);
    if (const std::vector<std::size_t> repeats = repeated_.in_page(head.id); !repeats.empty()) {
      // Line ends take the place of a repeat, so that the runs of languages stay where they are.
      const std::string text = article.page.text;
      std::size_t place = 0;
      sentences.split(text, [&](std::string_view sentence) {
        if (std::ranges::binary_search(repeats, place++))
          std::fill_n(article.page.text.begin() + (sentence.data() - text.data()), sentence.size(), '\n');
      });
    }
    readers[thread]->read(article, head.id, sentences);
    return std::string();
  };
  StringSet languages;
  pages_.read(PageReader::Order::Any, threads_, read_page,
              [&](const PageHead& head, std::string_view /*result*/) { languages.insert(head.lang); });
  in_parallel(readers.size(), [&](std::size_t i) { readers[i]->finish(); });
  return languages;
}

std::optional<std::vector<bool>> choose_pages(const Snapshot& snapshot, const WordOptions& options) {
  const TextChoice choice = text_choice_of(options);
  if (!choice.drops_pages()) return std::nullopt;
  std::vector<bool> chosen(snapshot.counters().last_id + 1);
  PageReader(snapshot, choice, PageReader::Needs::Text, [](const PageHead& /*head*/) { return true; })
      .read(
          PageReader::Order::Any, core_count(),
          [](const PageHead& /*head*/, PageView& /*page*/, unsigned /*thread*/) { return std::string(); },
          [&](const PageHead& head, std::string_view /*result*/) { chosen.at(head.id) = true; });
  return chosen;
}

}  // namespace wikicrawl

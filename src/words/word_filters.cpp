#include "words/word_filters.h"

#include <memory>

#include "base/error.h"
#include "text/pattern.h"
#include "text/scripts.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {

std::vector<WordFilter> make_word_filters(const WordOptions& options) {
  if (options.max_length && options.min_length > *options.max_length) {
    fail_option("min-length",
                fmt::format("{} is over --max-length {}", options.min_length, *options.max_length),
                "Swap them.");
  }
  std::vector<WordFilter> filters;
  const auto add = [&](bool wanted, const char* flag, std::function<bool(const ListedWord&)> keeps) {
    if (wanted) filters.push_back({flag, std::move(keeps)});
  };
  add(options.min_count > 0, "--min-count",
      [&](const ListedWord& w) { return w.count >= options.min_count; });
  add(options.min_pages > 0, "--min-pages",
      [&](const ListedWord& w) { return w.pages >= options.min_pages; });
  add(options.min_length > 0, "--min-length",
      [&](const ListedWord& w) { return count_characters(w.word) >= options.min_length; });
  add(options.max_length.has_value(), "--max-length",
      [&](const ListedWord& w) { return count_characters(w.word) <= options.max_length; });
  add(options.letters_only, "--letters-only", [](const ListedWord& w) { return is_letters_only(w.word); });
  add(options.single_words, "--single-words", [](const ListedWord& w) { return !contains(w.word, " "); });
  add(!options.scripts.empty(), "--script",
      [scripts = Scripts(options.scripts, "script")](const ListedWord& w) { return scripts.cover(w.word); });
  if (!options.match.empty()) {
    add(true, "--match",
        [pattern = std::make_shared<Pattern>(straighten_apostrophes(options.match), "match")](
            const ListedWord& w) { return pattern->found_in(straighten_apostrophes(w.word)); });
  }
  return filters;
}

std::string with_apostrophes(std::string word, WordOptions::Apostrophe style) {
  if (style == WordOptions::Apostrophe::Keep) return word;
  return style == WordOptions::Apostrophe::Curly ? replace_all(word, "'", "’") : straighten_apostrophes(word);
}

}  // namespace wikicrawl

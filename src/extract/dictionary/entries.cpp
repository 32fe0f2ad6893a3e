#include "extract/dictionary/entries.h"

#include "extract/dictionary/conjugation_page.h"
#include "extract/dictionary/entry_reader.h"
#include "extract/dictionary/glosses.h"
#include "extract/line_text.h"
#include "text/unicode.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;

std::size_t fit_of(const DictionaryPage& page) {
  std::size_t fit = 0;
  for (const Entry& entry : page.entries)
    fit += (entry.lang_code.empty() ? 1 : 3) + (entry.pos == "other" ? 0 : 1);
  return fit;
}

/// Tries the other editions, and returns the best if it has entries.
const Edition* guess_edition(const Node& content, const PageContent& page, const Edition* own,
                             DictionaryPage& best) {
  // An edition can match only if some heading names a language in that edition's style.
  Strings headings;
  for (const Node& node : content.descendants()) {
    if (node.is(Tag::H1) || node.is(Tag::H2)) headings.push_back(read_line(node));
  }
  if (own != nullptr)
    std::erase_if(headings,
                  [&](const std::string& heading) { return !own->language_code_of(heading).empty(); });
  const Edition* chosen = nullptr;
  for (const Edition* each : Edition::all()) {
    const Edition& edition = *each;
    const auto names_language = [&](const std::string& heading) {
      return heading.starts_with(page.title + " (") || !edition.language_code_of(heading).empty();
    };
    if (&edition == own || headings.empty() ||
        (own != nullptr && std::ranges::none_of(headings, names_language)))
      continue;
    DictionaryPage candidate = read_dictionary_page(content, {page.title, page.url}, edition);
    // Other editions accept English headings too, as their templates have such names.
    const bool wins_ties = edition.code() == "en" && !candidate.entries.empty();
    if (fit_of(candidate) + (wins_ties ? 1 : 0) <= fit_of(best)) continue;
    best = std::move(candidate);
    chosen = &edition;
  }
  return chosen;
}

/// Gives each category to the entries of the language that it names first, or whose code it starts with.
void share_categories(const Strings& categories, const Edition& edition, std::vector<Entry>& entries) {
  constexpr std::size_t kMostShares = 200'000;
  if (categories.size() * entries.size() > kMostShares) return;
  Strings languages;
  for (const Entry& entry : entries) languages.push_back(fold_case(entry.lang));
  for (const std::string& category : categories) {
    if (edition.not_categories.any_in(category)) continue;
    const std::string folded = fold_case(category);
    std::pair<std::size_t, std::size_t> first{std::string::npos, 0};
    std::string_view chosen;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const std::size_t at = before(category, ":") == entries[i].lang_code ? 0
                             : contains_words(folded, languages[i])        ? folded.find(languages[i])
                                                                           : std::string::npos;
      if (const std::pair rank(at, ~languages[i].size()); rank < first)
        std::tie(first, chosen) = std::tie(rank, entries[i].lang);
    }
    for (Entry& entry : entries) {
      if (entry.lang == chosen) entry.categories.push_back(category);
    }
  }
}

}  // namespace

void read_entries(const Node& content, bool is_wiktionary, Article& article) {
  PageContent& page = article.page;
  const Edition* own = is_wiktionary ? Edition::of_wiktionary(page.lang) : Edition::of_language(page.lang);
  if (own != nullptr) read_conjugation_page(content, *own, article);
  if (page.namespace_id != 0 || !article.supplemented_word.empty()) return;

  const std::string_view title = own != nullptr ? without_subpage(page.title, *own) : page.title;
  DictionaryPage found;
  if (own != nullptr) found = read_dictionary_page(content, {title, page.url, is_wiktionary}, *own);
  if (title != page.title) {
    article.supplemented_word = title;
    for (Entry& entry : found.entries)
      article.supplements.push_back({entry.lang_code, entry.pos, std::move(entry.forms),
                                     std::move(entry.inflections), std::move(entry.translations),
                                     std::move(entry.relations)});
    return;
  }
  if (found.entries.empty() && (page.lang.empty() || page.lang == "en")) {
    if (const Edition* other = guess_edition(content, page, own, found)) page.lang = (own = other)->code();
  }
  if (is_wiktionary || !found.entries.empty()) article.unknown_parts = std::move(found.unknown_parts);
  article.entries = std::move(found.entries);
  if (own != nullptr) share_categories(page.categories, *own, article.entries);
}

}  // namespace wikicrawl

#include "extract/dictionary/inflection.h"

#include <array>

#include "extract/dictionary/spelling.h"
#include "extract/line_text.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// Bounds the work on a table that is not an inflection table. The largest real ones have under a thousand
/// forms.
constexpr std::size_t kMostForms = 3000;
constexpr std::size_t kLongestCell = 600;

std::size_t longest_common_run(std::string_view left, std::string_view right) {
  std::size_t longest = 0;
  for (std::size_t start = 0; start + longest < left.size(); ++start) {
    while (start + longest < left.size() && contains(right, left.substr(start, longest + 1))) ++longest;
  }
  return longest;
}

std::string_view without_signs(std::string_view word) {
  const auto is_sign = [](char32_t c) { return has(std::u32string_view(U"!*†‡△^…()[]:¹²³⁴⁵⁶⁷⁸⁹—–\\"), c); };
  const auto size_of = [](char32_t c) { return c < 0x80 ? 1U : (c < 0x800 ? 2U : 3U); };
  while (!word.empty() && is_sign(first_code_point(word)))
    word.remove_prefix(size_of(first_code_point(word)));
  while (!word.empty() && is_sign(last_code_point(word))) word.remove_suffix(size_of(last_code_point(word)));
  return word;
}

/// Picks the inflected word out of a phrase such as "have sown" or "more seedy"; empty if that is ambiguous.
std::string form_in_phrase(Strings words, const Edition& edition, const Entry& entry) {
  const auto own_words = tokens(entry.word, " ");
  if (words.size() > own_words.size()) {
    std::erase_if(words, [&](const std::string& word) {
      return edition.inflection.auxiliaries.has(without_marks(word)) && !has(own_words, word);
    });
  }
  if (words.size() == own_words.size()) return join(words, " ");
  if (own_words.size() != 1 || words.empty()) return "";
  const std::string stem = without_marks(entry.word);
  const auto likeness = [&](const std::string& word) {
    return longest_common_run(without_marks(word), stem);
  };
  const std::string& best = *std::ranges::max_element(words, {}, likeness);
  return likeness(best) >= std::min<std::size_t>(3, stem.size()) ? best : "";
}

bool can_be_form(std::string_view shown, std::string_view word) {
  const bool is_ending =
      (shown.starts_with('-') && !word.starts_with('-')) || (shown.ends_with('-') && !word.ends_with('-'));
  bool has_letter = false;
  for (std::size_t offset = 0; offset < shown.size() && !has_letter;)
    has_letter = is_letter(next_code_point(shown, offset));
  return has_letter && !is_ending && shown.find_first_of("()[]{}=~:+") == std::string::npos;
}

/// Leaves out articles and pronouns, whose person and number go to `tags`.
Strings words_in(std::string_view phrase, const Entry& entry, TagSet& tags) {
  const bool inflects_helpers = entry.pos == "pronoun" || entry.pos == "article" || entry.pos == "determiner";
  Strings words;
  for (const std::string_view token : tokens(phrase, " ")) {
    std::string_view word = without_signs(token);
    const auto is_helper = [&](std::string_view part) {
      const TagSet* own = inflects_helpers ? nullptr : helper_word(part, entry.lang_code);
      if (own == nullptr || contains_words(entry.word, part)) return false;
      fill_in(tags, *own);
      return true;
    };
    while (contains(word, "’") && is_helper(before(word, "’"))) word = after(word, "’");
    if (!word.empty() && !is_helper(word)) words.emplace_back(word);
  }
  return words;
}

}  // namespace

bool resembles(std::string_view form, std::string_view word) {
  if (first_code_point(form) == first_code_point(word)) return true;
  const std::string left = without_marks(fold_case(form));
  const std::string right = without_marks(fold_case(word));
  return first_code_point(left) == first_code_point(right) ||
         longest_common_run(left, right) >= first_characters(right, 3).size();
}

bool FormCollector::is_full() const { return entry_.inflections.size() >= kMostForms; }

std::string FormCollector::text_of(const Node& scope) const {
  const html::Selectors& dropped = edition_.inflection.drop;
  // A form links to its own page, while the name of a grammatical case links elsewhere.
  const auto names_a_case = [&](const Node& node) {
    return node.is(Tag::A) && edition_.inflection.drop_other_links && node.raw_attribute("title") &&
           !has_same_letters(before(node.attribute("title"), " ("), read_line(node));
  };
  return read_lines(scope, [&](const Node& node) { return dropped.matches(node) || names_a_case(node); });
}

void FormCollector::add(std::string_view text, const Place& place) {
  if (text.size() > kLongestCell) return;
  for (const std::string_view phrase :
       tokens(text, contains(entry_.word, "/") || contains(entry_.word, ",") ? "\n" : "\n,/;")) {
    if (!is_full()) add_phrase(phrase, place);
  }
}

void FormCollector::add_phrase(std::string_view phrase, const Place& place) {
  static const TagSet multiword = tags_named("multiword-construction");
  TagSet tags = place.tags;
  Strings words = words_in(phrase, entry_, tags);
  // Some tables have only a space between two variants.
  const auto is_variant = [&](const std::string& word) {
    return word.starts_with(first_characters(entry_.word, 4));
  };
  if (words.size() > 1 && !contains(entry_.word, " ") && count_characters(entry_.word) > 4 &&
      std::ranges::all_of(words, is_variant)) {
    for (const std::string& word : words) add_phrase(word, {place.scope, tags, place.labels});
    return;
  }
  const std::string shown = form_in_phrase(words, edition_, entry_);
  if (!can_be_form(shown, entry_.word) || (place.needs_likeness && !resembles(shown, entry_.word))) return;
  const std::string form = spelling_in(place.scope, shown, entry_);
  if (form != entry_.word && !has(entry_.forms, form)) {
    entry_.forms.push_back(form);
    if (!place.labels.empty()) entry_.labelled_forms.push_back({form, place.labels});
  }

  for (const std::string& label : place.labels) {
    static const TagSet usage = tags_of_categories("usage");
    tags |= edition_.grammar().read(label).tags & usage;
  }
  if (join(words, " ") == shown) return add_inflection(form, tags);
  for (std::string& word : words) word = word == shown ? form : spelling_in(place.scope, word, entry_);
  if (const std::string whole = join(words, " "); can_be_form(whole, entry_.word))
    add_inflection(whole, tags | multiword);
}

void FormCollector::add_inflection(const std::string& form, const TagSet& tags) {
  static const std::array exclusive{tags_of_categories("case"), tags_of_categories("person"),
                                    tags_of_categories("number")};
  // "Nominative, vocative" are two forms that look alike.
  for (const TagSet& category : exclusive) {
    const TagSet values = tags & category;
    if (values.count() < 2) continue;
    for (const std::string& name : names_of(values))
      add_inflection(form, (tags & ~category) | tags_named(name));
    return;
  }
  if (is_full() || (tags.none() && form == entry_.word)) return;
  Inflection inflection{form, names_of(tags)};
  if (!has(entry_.inflections, inflection)) entry_.inflections.push_back(std::move(inflection));
}

}  // namespace wikicrawl

#include "extract/dictionary/inflection.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/glosses.h"
#include "extract/dictionary/spelling.h"
#include "extract/page_text.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// Bounds the work on a table that is not an inflection table. The largest real ones have a few hundred
/// forms.
constexpr std::size_t kMostForms = 2000;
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
std::string form_in_phrase(std::string_view phrase, const Edition& edition, const DictionaryEntry& entry) {
  Strings words;
  const auto own_words = tokens(entry.word, " ");
  for (const std::string_view token : tokens(phrase, " ")) {
    const std::string_view word = without_signs(token);
    const bool is_helper =
        has(edition.values("not-forms"), without_marks(word)) || has(edition.values("not-forms"), word);
    if (!word.empty() && (!is_helper || (own_words.size() > 1 && has(own_words, word))))
      words.emplace_back(word);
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

/// Filters out a table's pronouns and articles: a form shares the word's first letter or three letters in a
/// row.
bool resembles(std::string_view form, std::string_view word) {
  const std::string left = without_marks(fold_case(form));
  const std::string right = without_marks(fold_case(word));
  return first_code_point(left) == first_code_point(right) ||
         longest_common_run(left, right) >= first_characters(right, 3).size();
}

void add_form(const Node& scope, const std::string& shown, const Strings& labels, DictionaryEntry& entry) {
  const bool is_ending = (shown.starts_with('-') && !entry.word.starts_with('-')) ||
                         (shown.ends_with('-') && !entry.word.ends_with('-'));
  if (shown.empty() || is_ending || shown.find_first_of("()[]{}=") != std::string::npos) return;
  bool has_letter = false;
  for (std::size_t offset = 0; offset < shown.size();)
    has_letter |= is_letter(next_code_point(shown, offset));
  const std::string form = spelling_in(scope, shown, entry);
  if (!has_letter || form == entry.word || has(entry.forms, form) || entry.forms.size() >= kMostForms) return;
  entry.forms.push_back(form);
  if (!labels.empty()) entry.labelled_forms.push_back({form, labels});
}

std::string text_of(const Node& scope, const Edition& edition) {
  const html::Selectors& dropped = edition.selectors("form-drop");
  // A form links to its own page, while the name of a grammatical case links elsewhere.
  const auto names_a_case = [&](const Node& node) {
    return edition.flag("form-drop-other-links") && node.is(Tag::A) && node.raw_attribute("title") &&
           !has_same_letters(before(node.attribute("title"), " ("), read_line(node));
  };
  return read_lines(scope, [&](const Node& node) { return dropped.matches(node) || names_a_case(node); });
}

Strings forms_in(std::string_view text, const Edition& edition, const DictionaryEntry& entry) {
  Strings forms;
  if (text.size() > kLongestCell) return forms;
  for (const std::string_view phrase :
       tokens(text, contains(entry.word, "/") || contains(entry.word, ",") ? "\n" : "\n,/;")) {
    add_once(forms, form_in_phrase(phrase, edition, entry));
  }
  return forms;
}

void add_forms(const Node& scope, const Strings& labels, const Edition& edition, DictionaryEntry& entry) {
  for (const std::string& form : forms_in(text_of(scope, edition), edition, entry))
    add_form(scope, form, labels, entry);
}

bool names_no_form(std::string_view name, const Edition& edition, const DictionaryEntry& entry) {
  // "feminine plural" is a form of an adjective, but a noun's "feminine" is another noun.
  return edition.mentions("not-a-form", name) ||
         (entry.pos.ends_with("noun") && entry.pos != "pronoun" && edition.mentions("not-a-noun-form", name));
}

/// Reads only the parts that are marked as being in the entry's language.
void read_marked_cell(const Node& cell, const Edition& edition, DictionaryEntry& entry) {
  std::string text;
  Strings out_of_use;
  for (const Node* node = &cell; node < cell.end();) {
    const auto tag = node->raw_attribute("lang");
    const bool is_form = tag && language_matches(*tag, entry.lang_code) && !contains(*tag, "-Latn") &&
                         !node->has_class("mention");
    const bool dropped = edition.selectors("form-drop").matches(*node);
    if (is_form && !dropped) {
      const std::string form = text_of(*node, edition);
      text += form + " ";
      const Node* next = node->end();
      const bool dagger = next < cell.end() && next->text().starts_with("†");
      if (dagger) out_of_use.push_back(form);
    } else if (node->is_block() || node->is(Tag::Text)) {
      // Words with only a space between them are one phrase, such as an article and its noun.
      text += node->is_block() || !trim(node->raw()).empty() ? '\n' : ' ';
    }
    node = is_form || dropped ? node->end() : node + 1;
  }
  const bool says_so = cell.find_class("form-of") != nullptr;
  for (const std::string& form : forms_in(text, edition, entry)) {
    if (says_so || resembles(form, entry.word))
      add_form(cell, form, has(out_of_use, form) ? Strings{"archaic", "obsolete"} : Strings{}, entry);
  }
}

}  // namespace

void read_headword_forms(const Node& line, const Edition& edition, DictionaryEntry& entry) {
  const html::Selectors& forms = edition.selectors("headword-forms");
  std::string name;
  Strings labels;
  for (const Node* node = &line + 1; node < line.end();) {
    const Node* next = node->end();
    if (edition.selectors("label-marks").matches(*node)) {
      labels = read_labels(read_line(*node), edition);
    } else if (forms.matches(*node) && !edition.selectors("headword").matches(*node)) {
      if (!name.empty() && !names_no_form(name, edition, entry)) add_forms(*node, labels, edition, entry);
      labels.clear();
    } else if (node->is(Tag::I)) {
      if (std::string text = read_line(*node); !has(edition.values("label-joiners"), text))
        name = std::move(text);
    } else {
      next = node + 1;
    }
    node = next;
  }
}

void read_table_forms(const Node& table, const Edition& edition, DictionaryEntry& entry) {
  const auto has_language = [](const Node& node) { return node.raw_attribute("lang").has_value(); };
  const bool by_language = edition.flag("forms-need-lang") && table.find_if(has_language) != nullptr;
  const Node* frame = table.parent()->has_class("NavContent") ? table.parent()->parent() : nullptr;
  const Node* title = frame != nullptr ? frame->find_class("NavHead") : table.find(Tag::Caption);
  if (title != nullptr && edition.mentions("not-a-table", title->text())) return;
  bool row_has_forms = true;
  for (const Node* node = &table + 1; node < table.end(); ++node) {
    if (node->is(Tag::Tr)) row_has_forms = true;
    if (!node->is(Tag::Th) && !node->is(Tag::Td)) continue;
    if (node->find(Tag::Table) != nullptr) continue;
    if (node->is(Tag::Th) || !by_language) {
      row_has_forms = row_has_forms && !edition.starts_with_any("not-a-row", node->text());
    }
    if (!node->is(Tag::Td) || !row_has_forms || is_boilerplate(*node)) continue;
    if (by_language) {
      read_marked_cell(*node, edition, entry);
    } else {
      for (const std::string& form : forms_in(text_of(*node, edition), edition, entry)) {
        if (!edition.flag("forms-need-lang") || resembles(form, entry.word)) add_form(*node, form, {}, entry);
      }
    }
  }
}

}  // namespace wikicrawl

#include "extract/dictionary/inflection.h"

#include <array>

#include "extract/dictionary/spelling.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using Markup = CellWord::Markup;
using Words = std::vector<CellWord>;

/// Bounds the work on a table that is not an inflection table. The largest real ones have under a thousand
/// forms.
constexpr std::size_t kMostForms = 3000;
constexpr std::size_t kLongestForm = 200;
/// A phrase with more words than this, besides those of the entry's word, is a note.
constexpr std::size_t kMostAddedWords = 5;

std::size_t longest_common_run(std::string_view left, std::string_view right) {
  std::size_t longest = 0;
  for (std::size_t start = 0; start + longest < left.size(); ++start) {
    while (start + longest < left.size() && contains(right, left.substr(start, longest + 1))) ++longest;
  }
  return longest;
}

std::string spelling_of(const Words& words, const Entry& entry) {
  std::string text;
  for (const CellWord& word : words)
    text.append(text.empty() ? "" : " ").append(spelling_by_title(word.text, word.title, entry));
  return text;
}

/// Picks the inflected words out of a phrase such as "have sown" or "more seedy"; none if that is ambiguous.
Words form_in_phrase(Words words, const Edition& edition, const Entry& entry) {
  const auto own_words = tokens(entry.word, " ");
  if (words.size() > own_words.size()) {
    std::erase_if(words, [&](const CellWord& word) {
      return edition.inflection.auxiliaries.has(without_marks(word.text)) && !has(own_words, word.text);
    });
  }
  if (words.size() == own_words.size()) return words;
  if (own_words.size() != 1 || words.empty()) return {};
  const std::string stem = without_marks(entry.word);
  const auto likeness = [&](const CellWord& word) {
    return longest_common_run(without_marks(word.text), stem);
  };
  const CellWord& best = *std::ranges::max_element(words, {}, likeness);
  if (likeness(best) >= std::min<std::size_t>(3, stem.size())) return {best};
  const auto is_marked = [](const CellWord& word) { return word.markup != Markup::None; };
  return std::ranges::count_if(words, is_marked) == 1 ? Words{*std::ranges::find_if(words, is_marked)}
                                                      : Words{};
}

/// Returns whether the text is an ending, or a description such as "avoir + past participle".
bool is_pattern(std::string_view shown, std::string_view word) {
  const bool starts_with_hyphen = shown.starts_with('-') || shown.starts_with("‑") || shown.starts_with("‐");
  return (starts_with_hyphen && !word.starts_with('-')) || (shown.ends_with('-') && !word.ends_with('-')) ||
         std::ranges::any_of(std::string_view("()[]{}=+"),
                             [&](char c) { return has(shown, c) && !has(word, c); });
}

/// Returns whether the other words only show the form in use, as in "er ist <a>kalt</a>".
bool is_in_context(const CellWord& form, const Words& words, const TagSet& tags, const Entry& entry) {
  static const TagSet periphrastic = tags_of_categories("degree tense relative-tense mood");
  const Markup most = entry.pos == "verb" ? Markup::None : Markup::Language;
  return (form.text != entry.word || (tags & periphrastic).none()) && form.markup >= Markup::Link &&
         std::ranges::count_if(words, [&](const CellWord& word) { return word.markup > most; }) == 1;
}

}  // namespace

bool resembles(std::string_view form, std::string_view word) {
  if (first_code_point(form) == first_code_point(word)) return true;
  const std::string left = without_marks(fold_case(form));
  const std::string right = without_marks(fold_case(word));
  return first_code_point(left) == first_code_point(right) ||
         longest_common_run(left, right) >= first_characters(right, 3).size();
}

void FormCollector::pass_over(std::string_view text, WordRule rule) {
  constexpr std::size_t kExampleCharacters = 60;
  const std::uint32_t count = words_in(text);
  unknown_.table_words.add(rule, count);
  if (rule != WordRule::Unread || count == 0) return;
  const std::string kind = entry_.lang + " " + entry_.pos;
  std::vector<UnreadWords>& unread = unknown_.unread_words;
  if (unread.empty() || unread.back().kind != kind)
    unread.push_back({kind, std::string(first_characters(text, kExampleCharacters))});
  unread.back().count += count;
}

void FormCollector::add(const html::Node& scope, const Place& place) {
  add(read_phrases(scope, edition_, entry_, unknown_.table_words), place);
}

void FormCollector::add(const std::vector<CellPhrase>& phrases, const Place& place) {
  const std::size_t most_words = tokens(entry_.word, " ").size() + kMostAddedWords;
  const auto is_prose = [&](const CellPhrase& phrase) { return phrase.words.size() > most_words; };
  const bool has_prose = std::ranges::any_of(phrases, is_prose);
  static const TagSet perfect = tags_named("perfect");
  const bool has_compound =
      !contains(entry_.word, " ") && std::ranges::any_of(phrases, [&](const CellPhrase& phrase) {
        return (phrase.words.size() > 1 || (place.tags & perfect).any()) &&
               std::ranges::any_of(phrase.words,
                                   [&](const CellWord& word) { return resembles(word.text, entry_.word); });
      });
  for (const CellPhrase& phrase : phrases) {
    const std::string text = text_of(phrase.words);
    // As in "have, has gone".
    if (has_compound && phrase.words.size() == 1 &&
        phrase.words[0].markup < ((place.tags & perfect).any() ? Markup::Form : Markup::Link) &&
        !resembles(text, entry_.word)) {
      pass_over(text, WordRule::Auxiliary);
      continue;
    }
    if (is_prose(phrase) || (has_prose && phrase.words[0].markup == Markup::None) ||
        ((has_prose || (phrase.is_bracketed && phrases.size() > 1)) && !resembles(text, entry_.word))) {
      pass_over(text, WordRule::Note);
      continue;
    }
    if (entry_.inflections.size() >= kMostForms || text.size() > kLongestForm * most_words) {
      pass_over(text, WordRule::Unread);
      continue;
    }
    Place own{phrase.caption.any() ? phrase.caption : place.tags, place.labels,
              has_prose ? Markup::Form : place.proof};
    fill_in(own.tags, phrase.pronoun);
    for (const std::string& label : phrase.labels) add_once(own.labels, label);
    for (const std::string& mark : phrase.note_marks) {
      for (const std::string& label : footnotes_.labels_of(mark)) add_once(own.labels, label);
    }
    const auto optional =
        std::ranges::find_if(phrase.words, [](const CellWord& word) { return contains(word.text, "("); });
    if (optional == phrase.words.end() || contains(entry_.word, "(")) {
      add_words(phrase.words, own, phrase.romanization);
      continue;
    }
    Words words = phrase.words;
    for (std::string& reading : readings_of(optional->text)) {
      words[static_cast<std::size_t>(optional - phrase.words.begin())].text = std::move(reading);
      add_words(words, own, "");
    }
  }
}

void FormCollector::remove_helpers(Words& words, TagSet& tags) {
  if (entry_.pos == "pronoun" || entry_.pos == "article" || entry_.pos == "determiner") return;
  const auto is_helper = [&](std::string_view part) {
    const TagSet* own = helper_word(part, entry_.lang_code);
    if (own == nullptr || contains_words(entry_.word, part)) return false;
    if (entry_.pos != "adjective") fill_in(tags, *own);
    unknown_.table_words.add(WordRule::Pronoun, 1);
    return true;
  };
  for (CellWord& word : words) {
    while (contains(word.text, "’") && is_helper(before(word.text, "’")))
      word.text = std::string(after(word.text, "’"));
  }
  // A form may be spelt as a pronoun is, as German "einen" has "eine".
  const bool ends_in_form = !words.empty() && words.back().markup != Markup::None &&
                            words.back().text.starts_with(entry_.word.substr(0, 3));
  Words kept;
  for (CellWord& word : words) {
    if (words_in(word.text) > 0 ? (ends_in_form && &word == &words.back()) || !is_helper(word.text)
                                : contains(entry_.word, word.text) || word.text == "+")
      kept.push_back(std::move(word));
  }
  words = std::move(kept);
}

void FormCollector::add_words(Words words, const Place& place, const std::string& romanization) {
  static const TagSet multiword = tags_named("multiword-construction");
  static const TagSet usage = tags_of_categories("usage");
  TagSet tags = place.tags;
  remove_helpers(words, tags);
  const std::string shown = text_of(words);
  if (words_in(shown) == 0) return;
  // Some tables have only a space between two variants.
  const auto is_variant = [&](const CellWord& word) {
    return word.text.starts_with(first_characters(entry_.word, 4));
  };
  if (words.size() > 1 && !contains(entry_.word, " ") && count_characters(entry_.word) > 4 &&
      std::ranges::all_of(words, is_variant)) {
    for (const CellWord& word : words) add_words({word}, {tags, place.labels}, "");
    return;
  }
  if (is_pattern(shown, entry_.word)) return pass_over(shown, WordRule::Note);
  const Words main = form_in_phrase(words, edition_, entry_);
  const auto is_proven = [&](const CellWord& word) { return word.markup >= place.proof; };
  const bool is_form =
      main.empty()
          ? tags.any() && std::ranges::all_of(words,
                                              [&](const CellWord& word) {
                                                return word.markup != Markup::None && is_proven(word);
                                              })
          : std::ranges::any_of(main, is_proven) || resembles(text_of(main), entry_.word);
  if (!is_form)
    return pass_over(shown,
                     edition_.grammar().read(shown).known_words > 0 ? WordRule::Note : WordRule::Unread);
  unknown_.table_words.add(WordRule::Form, static_cast<std::uint32_t>(main.size()));
  unknown_.table_words.add(WordRule::Auxiliary, static_cast<std::uint32_t>(words.size() - main.size()));

  Strings labels = place.labels;
  for (const std::string& name : names_of(tags & usage)) add_once(labels, name);
  for (const std::string& label : place.labels) tags |= edition_.grammar().read(label).tags & usage;
  const std::string form = spelling_of(main, entry_);
  if (!main.empty()) add_form(form, labels);
  if (words.size() == main.size())
    return add_inflection({.form = form, .shown = shown, .romanization = romanization}, tags);
  if (main.size() == 1 && is_in_context(main[0], words, tags, entry_))
    add_inflection({.form = form, .shown = main[0].text}, tags);
  add_inflection({.form = spelling_of(words, entry_), .shown = shown, .romanization = romanization},
                 words.size() > 1 ? tags | multiword : tags);
}

void FormCollector::add_form(const std::string& form, const Strings& labels) {
  if (form == entry_.word) return;
  std::vector<LabelledForm>& labelled = entry_.labelled_forms;
  if (!has(entry_.forms, form)) {
    entry_.forms.push_back(form);
    if (!labels.empty()) labelled.push_back({form, labels});
  } else if (labels.empty()) {
    // It is rare in one cell and usual in another. A label of the headword line stays.
    const auto own = std::find_if(
        labelled.begin() + static_cast<std::ptrdiff_t>(std::min(earlier_labelled_forms_, labelled.size())),
        labelled.end(), [&](const LabelledForm& each) { return each.form == form; });
    if (own != labelled.end()) labelled.erase(own);
  }
}

void FormCollector::add_inflection(Inflection inflection, const TagSet& tags) {
  static const std::array exclusive{tags_of_categories("case"), tags_of_categories("person"),
                                    tags_of_categories("number")};
  // "Nominative, vocative" are two forms that look alike.
  for (const TagSet& category : exclusive) {
    const TagSet values = tags & category;
    if (values.count() < 2) continue;
    for (const std::string& name : names_of(values))
      add_inflection(inflection, (tags & ~category) | tags_named(name));
    return;
  }
  if (entry_.inflections.size() >= kMostForms || (tags.none() && inflection.form == entry_.word)) return;
  inflection.tags = names_of(tags);
  if (inflection.shown == inflection.form) inflection.shown.clear();
  const auto is_same = [&](const Inflection& other) {
    return other.form == inflection.form && other.tags == inflection.tags && other.shown == inflection.shown;
  };
  if (std::ranges::none_of(entry_.inflections, is_same)) entry_.inflections.push_back(std::move(inflection));
}

}  // namespace wikicrawl

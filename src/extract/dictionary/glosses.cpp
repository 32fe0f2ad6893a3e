#include "extract/dictionary/glosses.h"

#include "extract/dictionary/limits.h"
#include "extract/dictionary/topics.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kLongestLabelList = 160;

/// Removes a leading "[1]", "[2a]" or "(1.1)".
std::string_view without_numbering(std::string_view line) {
  if (line.size() < 3 || (line[0] != '[' && line[0] != '(')) return line;
  const std::size_t close = line.find(line[0] == '[' ? ']' : ')');
  if (close > 8 || close == 1) return line;
  const std::string_view number = line.substr(1, close - 1);
  const bool numbered = line[0] == '['
                            ? number.size() == 1 || is_digit(number[0])
                            : contains(number, ".") && is_digit(number[0]) && is_digit(number.back());
  return numbered ? trim(line.substr(close + 1)) : line;
}

/// Returns the position of the bracket that closes the one at the start, or npos.
std::size_t closing_bracket(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(') ++depth;
    if (text[i] == ')' && --depth == 0) return i;
  }
  return std::string_view::npos;
}

struct LabelList {
  Strings english;
  Strings unknown;
};

bool is_region(std::string_view label) {
  return label == "regional" || label == "dialectal" || (!label.empty() && is_upper(label[0]));
}

LabelList split_labels(std::string_view list, const Edition& edition) {
  LabelList labels;
  for (const std::string_view item : tokens(list, ",;")) {
    std::string parts = " " + std::string(item);
    if (edition.label(item).empty() && !edition.labels.phrases.any_starts(item)) {
      for (const std::string_view joiner : edition.labels.joiners) {
        parts = replace_all(parts, " " + std::string(joiner) + " ", ", ");
      }
    }
    bool any_known = false;
    for (const std::string_view part : tokens(parts, ",")) {
      const std::string_view english = edition.label(part);
      any_known |= !english.empty();
      kLabelsOfASense.add_once(labels.english,
                               english.empty() && edition.labels.are_english ? part : english);
    }
    if (any_known) continue;
    labels.unknown.emplace_back(item);
    // "derb abwertend" is two labels. The text also stays in the gloss, as one of its words may be unknown.
    const auto words = tokens(item, " ");
    if (edition.labels.are_english || words.size() != 2 || edition.labels.phrases.any_starts(item)) continue;
    // But "österreichisch selten" is neither Austrian nor rare: it is rare in Austria.
    if (std::ranges::any_of(words, [&](std::string_view word) {
          return is_region(edition.label(word)) || edition.labels.limits.has(word);
        }))
      continue;
    for (const std::string_view word : words) add_once(labels.english, edition.label(word));
  }
  return labels;
}

void add_all(Strings& list, const Strings& more, const EntryLimit& limit = kLabelsOfASense) {
  for (const std::string& item : more) limit.add_once(list, item);
}

// Each of these removes labels from the front of `rest`, and returns any of that text that stays in the
// gloss.

std::string take_bracketed(std::string_view& rest, const Strings& marked, const Edition& edition,
                           Strings& labels) {
  std::string kept;
  while (rest.starts_with('(') && closing_bracket(rest) <= kLongestLabelList) {
    const std::string_view list = rest.substr(1, closing_bracket(rest) - 1);
    LabelList found = split_labels(list, edition);
    if (edition.labels.are_english) {
      const bool is_marked =
          std::ranges::any_of(marked, [&](const std::string& text) { return contains(list, text); });
      if (!is_marked && !found.unknown.empty()) break;
      found.unknown.clear();
    }
    add_all(labels, found.english);
    if (!found.unknown.empty())
      kept += "(" + (found.english.empty() ? std::string(list) : join(found.unknown, ", ")) + ") ";
    rest = trim(rest.substr(list.size() + 2));
    if (rest.starts_with(':') || rest.starts_with(',')) rest = trim(rest.substr(1));
  }
  return kept;
}

std::string take_before_colon(std::string_view& rest, const Edition& edition, Strings& labels) {
  std::string kept;
  while (rest.find(':') <= kLongestLabelList) {
    const LabelList found = split_labels(before(rest, ":"), edition);
    // A colon that follows prose is part of the definition, and does not end a list of labels.
    const auto is_prose = [](const std::string& text) { return std::ranges::count(text, ' ') > 4; };
    if (found.english.empty() || std::ranges::any_of(found.unknown, is_prose)) break;
    add_all(labels, found.english);
    if (!found.unknown.empty()) kept += join(found.unknown, ", ") + ": ";
    rest = trim(after(rest, ":"));
  }
  return kept;
}

std::string take_abbreviations(std::string_view& rest, const Edition& edition, Strings& labels) {
  std::string kept;
  while (!rest.empty()) {
    const std::string_view token = before(rest, " ");
    const std::string_view word = token.substr(0, token.find_last_not_of(",;:") + 1);
    const std::string_view next = trim(rest.substr(token.size()));
    const std::string_view english = edition.label(word);
    const bool joins =
        !labels.empty() && edition.labels.joiners.has(word) && contains(before(next, " "), ".");
    if (english.empty() && !joins && (!word.ends_with('.') || next.empty())) break;
    if (english.empty() && !joins) kept.append(token).append(" ");
    add_once(labels, english);
    rest = next;
  }
  return kept;
}

/// Adds tags from the gloss of an inflected form, and from labels such as "transitive".
void add_tags(Sense& sense, const Edition& edition) {
  static const TagSet lexical = tags_of_categories("lexical aspect");
  static const TagSet no_form = tags_of_categories("no-form");
  TagSet tags;
  if (sense.inflected) {
    std::string grammar = sense.gloss;
    // A translation of the lemma is no grammar.
    if (const std::size_t open = grammar.find("“"); open != std::string::npos)
      grammar.erase(open, grammar.find("”", open) - open);
    // The lemma may itself be "past" or "Plural".
    for (const std::string& lemma : sense.form_of) {
      if (const std::size_t at = grammar.rfind(" " + lemma); at != std::string::npos)
        grammar.erase(at, lemma.size() + 1);
    }
    tags = edition.grammar().read(grammar).tags & ~no_form;
  }
  for (const std::string& label : sense.labels) {
    if (const GrammarReading reading = edition.grammar().read(label); reading.is_all_grammar())
      tags |= reading.tags & lexical;
  }
  sense.tags = names_of(tags);
}

}  // namespace

Sense read_definition(std::string_view line, const Strings& marked, const Edition& edition) {
  std::string text(line);
  for (const std::string_view end : edition.senses.ends) text.resize(before(text, end).size());
  text = replace_all(replace_all(text, " ()", ""), "(, ", "(");  // Where a transliteration was left out.
  std::string_view rest = without_numbering(trim(text));

  Sense sense;
  if (rest.size() < trim(text).size()) sense.number = before(trim(text).substr(1), "]");
  const auto& styles = edition.labels.styles;
  if (styles.brackets) sense.gloss = take_bracketed(rest, marked, edition, sense.labels);
  if (styles.colon) sense.gloss += take_before_colon(rest, edition, sense.labels);
  if (styles.abbreviations) sense.gloss += take_abbreviations(rest, edition, sense.labels);
  sense.gloss = std::string(trim(sense.gloss.append(rest)));
  if (edition.senses.placeholders.any_starts(rest)) sense.gloss.clear();
  return sense;
}

Strings read_labels(std::string_view list, const Edition& edition) {
  return split_labels(list, edition).english;
}

void mark_as_form(Sense& sense, std::string_view phrase, Strings targets, FormKind by_default,
                  const Edition& edition) {
  const std::string folded = fold_case(phrase);
  FormKind kind = by_default == FormKind::None ? FormKind::Inflection : by_default;
  if (kind == FormKind::Error) add_once(sense.labels, "misspelling");
  const auto& kinds = edition.form_of.kinds;
  const auto named =
      std::ranges::find_if(kinds, [&](const auto& each) { return each.words.any_in_folded(folded); });
  if (named != kinds.end() && kind != FormKind::Error) {
    kind = named->kind;
    add_once(sense.labels, named->label);
  }
  for (const auto& [label, words] : edition.labels.names) {
    if (edition.labels.are_english && words.any_in_folded(folded)) add_once(sense.labels, label);
  }
  if (contains(folded, "non-oxford")) add_once(sense.labels, "non-Oxford");
  if (kind == FormKind::Derived) return;
  sense.form_of = std::move(targets);
  sense.inflected = kind == FormKind::Inflection;
}

void conclude_entry(Entry& entry, FormKind heading_kind, const Edition& edition) {
  for (Sense& sense : entry.senses) {
    add_tags(sense, edition);
    sense.topics = topics_of(sense);
    // Older pages say so only in their heading.
    if (entry.pos == "abbreviation") add_once(sense.labels, "abbreviation");
  }
  const auto is_no_lemma = [](const Sense& sense) {
    return sense.inflected || has(sense.labels, "misspelling");
  };
  entry.lemma = heading_kind != FormKind::Inflection && heading_kind != FormKind::Error &&
                (entry.senses.empty() || !std::ranges::all_of(entry.senses, is_no_lemma));
  // A word with a meaning of its own is not a form of another word, even if one of its senses is.
  if (std::ranges::none_of(entry.senses, [](const Sense& sense) { return sense.form_of.empty(); }) ||
      !entry.lemma) {
    for (const Sense& sense : entry.senses) add_all(entry.form_of, sense.form_of, kLemmasOfAnEntry);
  }
  if (heading_kind != FormKind::Inflection || entry.senses.empty() || entry.pos == "participle") return;
  const std::string gloss = fold_case(entry.senses[0].gloss);
  for (const auto& [pos, words] : edition.form_of.parts_of_speech) {
    if (words.any_in_folded(gloss)) entry.pos = pos;
  }
}

std::string_view without_subpage(std::string_view title, const Edition& edition) {
  for (const std::string_view suffix : edition.titles.subpages) {
    if (title.ends_with(suffix)) return title.substr(0, title.size() - suffix.size());
  }
  return title;
}

std::string word_of_title(std::string_view title, const Edition& edition) {
  for (const std::string_view prefix : edition.titles.unsupported) {
    if (title.starts_with(prefix)) return "";
  }
  for (const std::string_view mark : edition.titles.split) title = before(title, mark);
  return std::string(title);
}

}  // namespace wikicrawl

#include "extract/dictionary/glosses.h"

#include "extract/dictionary/limits.h"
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
    if (edition.label(item).empty() && !edition.starts_with_any("label-phrase", item)) {
      for (const std::string_view joiner : edition.values("label-joiners")) {
        parts = replace_all(parts, " " + std::string(joiner) + " ", ", ");
      }
    }
    bool any_known = false;
    for (const std::string_view part : tokens(parts, ",")) {
      const std::string_view english = edition.label(part);
      any_known |= !english.empty();
      kLabelsOfASense.add_once(labels.english,
                               english.empty() && edition.flag("labels-are-english") ? part : english);
    }
    if (any_known) continue;
    labels.unknown.emplace_back(item);
    // "derb abwertend" is two labels. The text also stays in the gloss, as one of its words may be unknown.
    const auto words = tokens(item, " ");
    if (edition.flag("labels-are-english") || words.size() != 2 ||
        edition.starts_with_any("label-phrase", item))
      continue;
    // But "österreichisch selten" is neither Austrian nor rare: it is rare in Austria.
    if (std::ranges::any_of(words, [&](std::string_view word) {
          return is_region(edition.label(word)) || has(edition.values("label-limits"), word);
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
    if (edition.flag("labels-are-english")) {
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
        !labels.empty() && has(edition.values("label-joiners"), word) && contains(before(next, " "), ".");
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
  for (const std::string_view end : edition.values("sense-end")) text.resize(before(text, end).size());
  text = replace_all(replace_all(text, " ()", ""), "(, ", "(");  // Where a transliteration was left out.
  std::string_view rest = without_numbering(trim(text));

  Sense sense;
  if (rest.size() < trim(text).size()) sense.number = before(trim(text).substr(1), "]");
  const auto style = edition.values("label-style");
  if (has(style, "brackets")) sense.gloss = take_bracketed(rest, marked, edition, sense.labels);
  if (has(style, "colon")) sense.gloss += take_before_colon(rest, edition, sense.labels);
  if (has(style, "abbreviations")) sense.gloss += take_abbreviations(rest, edition, sense.labels);
  sense.gloss = std::string(trim(sense.gloss.append(rest)));
  if (edition.starts_with_any("no-sense", rest)) sense.gloss.clear();
  return sense;
}

Strings read_labels(std::string_view list, const Edition& edition) {
  return split_labels(list, edition).english;
}

void mark_as_form(Sense& sense, std::string_view phrase, Strings targets, FormKind by_default,
                  const Edition& edition) {
  const std::string folded = fold_case(phrase);
  const auto names_it = [&](const TableRow& row, std::size_t first) {
    return std::ranges::any_of(std::span(row).subspan(first), [&](std::string_view words) {
      return contains_words(folded, edition.folded(words));
    });
  };
  std::string_view kind = by_default == FormKind::Variant ? "variant" : "inflection";
  if (by_default == FormKind::Error) {
    kind = "error";
    add_once(sense.labels, "misspelling");
  }
  const auto kinds = edition.rows("form-kind");
  if (const auto row = std::ranges::find_if(kinds, [&](const TableRow& cells) { return names_it(cells, 2); });
      row != kinds.end() && by_default != FormKind::Error) {
    kind = (*row)[0];
    if ((*row)[1] != "-") add_once(sense.labels, (*row)[1]);
  }
  if (edition.flag("labels-are-english")) {
    for (const TableRow& row : edition.rows("label")) {
      if (names_it(row, 1)) add_once(sense.labels, row[0]);
    }
  }
  if (contains(folded, "non-oxford")) add_once(sense.labels, "non-Oxford");
  if (kind == "derived") return;
  sense.form_of = std::move(targets);
  sense.inflected = kind == "inflection";
}

void conclude_entry(Entry& entry, FormKind heading_kind, const Edition& edition) {
  for (Sense& sense : entry.senses) add_tags(sense, edition);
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
  for (const TableRow& row : edition.rows("gloss-pos")) {
    const auto in_gloss = [&](std::string_view words) {
      return contains_words(gloss, edition.folded(words));
    };
    if (std::ranges::any_of(std::span(row).subspan(1), in_gloss)) entry.pos = row[0];
  }
}

std::string_view without_subpage(std::string_view title, const Edition& edition) {
  for (const std::string_view suffix : edition.values("subpage")) {
    if (title.ends_with(suffix)) return title.substr(0, title.size() - suffix.size());
  }
  return title;
}

std::string word_of_title(std::string_view title, const Edition& edition) {
  for (const std::string_view prefix : edition.values("unsupported-title")) {
    if (title.starts_with(prefix)) return "";
  }
  for (const std::string_view mark : edition.values("split-page")) title = before(title, mark);
  return std::string(title);
}

}  // namespace wikicrawl

#include "extract/dictionary/headword_line.h"

#include "extract/dictionary/glosses.h"
#include "extract/dictionary/inflection.h"
#include "extract/dictionary/spelling.h"
#include "extract/line_text.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;

bool names_no_form(std::string_view name, const Edition& edition, const Entry& entry) {
  // "feminine plural" is a form of an adjective, but a noun's "feminine" is another noun.
  return edition.headword.not_forms.any_in(name) || (entry.pos.ends_with("noun") && entry.pos != "pronoun" &&
                                                     edition.headword.not_noun_forms.any_in(name));
}

/// Returns the tags of each form that a label names. "simple past and past participle" names two forms, but
/// "masculine and feminine plural" one.
std::vector<TagSet> forms_named(std::string_view name, const Edition& edition) {
  static const TagSet tense = tags_of_categories("tense");
  const TagSet first = edition.grammar().read(before(name, " and ")).tags;
  const TagSet second = edition.grammar().read(after(name, " and ")).tags;
  if ((first & tense).any() && (second & tense).any()) return {first, second};
  return {first | second};
}

/// Returns the romanisation that follows a form, or an empty string.
std::string romanization_after(const Node& form, const Node& line, const Edition& edition) {
  for (const Node* node = form.end(); node < line.end(); ++node) {
    if (edition.inflection.transliteration.matches(*node)) return read_line(*node);
    if (node->is(Tag::I) || node->is(Tag::B)) break;
  }
  return "";
}

}  // namespace

void read_word_tags(std::string_view text, const Edition& edition, Entry& entry) {
  static const TagSet lexical = tags_of_categories("gender animacy aspect number lexical");
  const TagSet tags = edition.grammar().read(text).tags & lexical;
  if (tags.any()) entry.tags = names_of(tags | tags_named(join(entry.tags, " ")));
}

void read_headword(const Node& headword, const Node& line, const Edition& edition, Entry& entry) {
  if (std::string shown = read_line(headword); shown != entry.word && has_same_letters(shown, entry.word))
    entry.shown = std::move(shown);
  if (const Node* roman = edition.headword.transliteration.find_in(line))
    entry.romanization = read_line(*roman);
  entry.ruby.clear();
  for (const Node& node : headword.descendants()) {
    if (node.is(Tag::Rt)) entry.ruby.push_back({read_line(*node.parent()), node.text()});
  }
}

void read_forms_in_prose(std::string_view text, const Edition& edition, Entry& entry, UnknownParts& unknown) {
  static const TagSet degree = tags_of_categories("degree");
  for (const std::string_view sentence : tokens(text, ".\n")) {
    const GrammarReading name =
        contains(sentence, " — ") ? edition.grammar().read(before(sentence, " — ")) : GrammarReading{};
    if (!name.is_all_grammar() || (name.tags & degree).none()) continue;
    const html::Document forms(replace_all(replace_all(after(sentence, " — "), "&", "&amp;"), "<", "&lt;"));
    FormCollector(edition, entry, unknown).add(forms.root(), {.tags = name.tags});
  }
}

void read_headword_grammar(const Node& line, const Edition& edition, Entry& entry, UnknownParts& unknown) {
  FormCollector forms(edition, entry, unknown);
  std::string name;
  bool is_name_used = false;
  Strings labels;
  const auto end_name = [&] {
    if (!is_name_used && edition.grammar().read(name).is_all_grammar()) read_word_tags(name, edition, entry);
  };
  for (const Node* node = &line + 1; node < line.end();) {
    const Node* next = node->end();
    if (edition.labels.mark.matches(*node)) {
      labels = read_labels(read_line(*node), edition);
    } else if (edition.headword.gender.matches(*node)) {
      if (!is_name_used) read_word_tags(read_line(*node), edition, entry);  // A later one is a form's.
    } else if (edition.headword.mark.matches(*node)) {
      labels.clear();
    } else if (edition.headword.forms.matches(*node)) {
      if (!is_name_used) forms.pass_over(name, WordRule::Header);
      is_name_used = !name.empty();
      if (is_name_used && !names_no_form(name, edition, entry)) {
        std::vector<CellPhrase> phrases = read_phrases(*node, edition, entry, unknown.table_words);
        if (phrases.size() == 1) phrases[0].romanization = romanization_after(*node, line, edition);
        for (const TagSet& tags : forms_named(name, edition)) forms.add(phrases, {tags, labels});
      } else {
        forms.pass_over(node->text(), is_name_used ? WordRule::Note : WordRule::Unread);
      }
      labels.clear();
    } else if (node->is(Tag::I)) {
      if (std::string text = read_line(*node); !edition.labels.joiners.has(text)) {
        end_name();
        name = std::move(text);
        is_name_used = false;
      }
    } else {
      next = node + 1;
    }
    node = next;
  }
  end_name();
}

}  // namespace wikicrawl

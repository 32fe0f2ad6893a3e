#include "extract/dictionary/entry_draft.h"

#include "extract/dictionary/audio.h"
#include "extract/dictionary/descendants.h"
#include "extract/dictionary/glosses.h"
#include "extract/dictionary/headword_line.h"
#include "extract/dictionary/inflection_table.h"
#include "extract/dictionary/language_heading.h"
#include "extract/dictionary/limits.h"
#include "extract/dictionary/pronunciation.h"
#include "extract/dictionary/relations.h"
#include "extract/dictionary/sense_notes.h"
#include "extract/dictionary/senses.h"
#include "extract/dictionary/spelling.h"
#include "extract/dictionary/translations.h"
#include "extract/failed_calls.h"
#include "extract/line_text.h"
#include "text/unicode.h"

namespace wikicrawl {

using html::Node;
using html::Tag;

const Node* find_headword(const Node& line, const Edition& edition) {
  const Node* marked = edition.headword.mark.find_in(line);
  return marked != nullptr
             ? marked
             : line.find_if([](const Node& node) { return node.is(Tag::B) || node.is(Tag::Strong); });
}

bool is_numbered_list(const Node& block) {
  if (!block.is(Tag::Dl)) return block.is(Tag::Ol);
  const Node* first =
      block.find_if([](const Node& node) { return node.is(Tag::Text) && !trim(node.raw()).empty(); });
  const std::string_view text = first != nullptr ? trim(first->raw()) : "";
  return text.starts_with("[1") || text.starts_with("(1") || text.starts_with('1');
}

void EntryDraft::read_own_section(const Section& section) {
  for (const Node* block : section.blocks) {
    const bool is_listed = block->is(Tag::Ul) && edition_.headword.mark.find_in(*block) != nullptr;
    if (block->is(Tag::P) || is_listed) read_headword_line(*block);
    if (block->is(Tag::Ul) && entry.senses.empty()) read_pronunciation(*block, edition_, entry);
    if (!edition_.senses.have_a_section) add_senses(*block);
  }
  for (const Node* block : section.blocks) {
    if (entry.senses.empty() && edition_.senses.fallback_lists.has(ascii_lower(block->raw())))
      add_senses_from(*block);
  }
  read_form_tables(section);
}

void EntryDraft::read_form_tables(const Section& section) {
  if (kind_ != FormKind::None) return;  // An inflected form's table belongs to its lemma.
  for (const Node* block : section.blocks) {
    if (edition_.inflection.table.matches(*block)) read_table_forms(*block, edition_, entry, unknown_);
  }
}

void EntryDraft::read_headword_line(const Node& line) {
  constexpr std::size_t kLongestLine = 1000;
  // The labels of the whole word stand on this line.
  may_lack_labels_ |=
      line.find_if([&](const Node& node) { return is_failed_call(node, edition_.code()); }) != nullptr;
  const Node* headword = find_headword(line, edition_);
  const bool is_marked = headword != nullptr && edition_.headword.mark.matches(*headword);
  if (headword == nullptr || (!is_marked && !entry.senses.empty())) return;
  const std::string shown = read_line(*headword);
  if (entry.word.empty()) entry.word = shown;
  is_certain |= is_marked || has_same_letters(shown, entry.word);
  const bool is_overruled = headword->has_class("guessed") && !entry.lang_code.empty();  // By the heading.
  if (std::string code = language_in_tag(headword->attribute("lang")); !code.empty() && !is_overruled)
    entry.lang_code = std::move(code);

  read_pronunciation(line, edition_, entry);
  read_headword(*headword, line, edition_, entry);
  read_headword_grammar(line, edition_, entry, unknown_);
  // Labels come last on the line: "colour (plural colours) (British spelling)".
  const std::string text = read_line(line);
  if (text != shown && entry.headword_line.empty())
    entry.headword_line = first_characters(text, kLongestLine);
  const std::size_t open = text.rfind(" (");
  if (open == std::string::npos || !text.ends_with(')')) return;
  const std::string_view list = std::string_view(text).substr(open + 2, text.size() - open - 3);
  const auto is_that_list = [&](const Node& node) {
    return edition_.labels.mark.matches(node) && read_line(node) == list;
  };
  // Labels after a transcription describe the transcription, and starred ones are a footnote to a form.
  const bool is_of_the_word = edition_.headword.labels_are_marked
                                  ? line.find_if(is_that_list) != nullptr && !list.starts_with('*')
                                  : !text.substr(0, open).ends_with('\\');
  if (is_of_the_word) labels_ = read_labels(list, edition_);
}

void EntryDraft::add_senses(const Node& block) {
  const std::string list = block.is(Tag::Dd) ? "dl" : ascii_lower(block.raw());
  if (edition_.senses.lists.has(list) || (edition_.senses.are_numbered && is_numbered_list(block)))
    add_senses_from(block);
}

void EntryDraft::add_senses_from(const Node& list) { read_senses(list, edition_, kind_, entry); }

void EntryDraft::read_etymology(const Section& section) {
  constexpr std::size_t kMostCharacters = 5000;
  Strings paragraphs;
  for (const Node* block : section.blocks) {
    const bool is_aside = block->is(Tag::Table) || block->parent()->has_class("NavContent");
    const std::string text = is_aside ? "" : read_lines(*block, [](const Node& node) {
      return node.is(Tag::Sup) && node.text().starts_with("→");
    });
    // What is left where templates show nothing.
    const std::string_view start = first_characters(text, 100);
    const bool has_words = std::ranges::any_of(start, [](char c) { return is_alpha(c) || !is_ascii(c); });
    if (has_words && !edition_.etymology.placeholders.any_in(start) &&
        !edition_.etymology.empty_texts.has(text))
      paragraphs.push_back(text);
  }
  const std::string_view title = section.title;
  const std::int64_t number = parse_integer(title.substr(title.rfind(' ') + 1)).value_or(0);
  entry.etymology_number = static_cast<std::uint32_t>(std::clamp<std::int64_t>(number, 0, 1000));
  entry.etymology = first_characters(join(paragraphs, "\n"), kMostCharacters);
}

void EntryDraft::read_section(const Section& section, SectionRole role, std::string_view accent) {
  if (role == SectionRole::Etymology) return read_etymology(section);
  if (role == SectionRole::Translations) return read_translations(section.nodes, edition_, entry);
  if (role == SectionRole::Descendants) return read_descendants(section.nodes, edition_, entry);
  if (role == SectionRole::Relation) return read_relation_section(section, edition_, entry);
  if (role == SectionRole::Pronunciation) read_audio(section, edition_, entry);
  for (const Node* block : section.blocks) {
    if (role == SectionRole::Senses) add_senses(*block);
    if (role == SectionRole::Pronunciation) read_pronunciation(*block, edition_, entry, accent);
    if (role == SectionRole::Hyphenation) read_hyphenation(read_lines(*block), entry);
    if (role == SectionRole::Examples) read_numbered_examples(*block, edition_, entry);
    if (role != SectionRole::Inflection) continue;
    for (const Node* node = block; node < block->end();
         node = node->is(Tag::Table) ? node->end() : node + 1) {
      if (node->is(Tag::Table)) read_table_forms(*node, edition_, entry, unknown_);
    }
  }
}

bool EntryDraft::has(SectionRole role) const {
  if (role == SectionRole::Pronunciation) return !entry.ipa.empty();
  return role == SectionRole::Etymology && !entry.etymology.empty();
}

Entry EntryDraft::finish() && {
  for (Sense& sense : entry.senses) {
    sense.may_lack_labels |= may_lack_labels_;
    for (const std::string& label : labels_) kLabelsOfASense.add_once(sense.labels, label);
  }
  conclude_entry(entry, kind_, edition_);
  remove_repeated_relations(entry);
  return std::move(entry);
}

}  // namespace wikicrawl

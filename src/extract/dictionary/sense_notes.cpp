#include "extract/dictionary/sense_notes.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/examples.h"
#include "extract/dictionary/glosses.h"
#include "extract/dictionary/limits.h"
#include "extract/dictionary/relations.h"
#include "extract/line_text.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;

/// Reads a line such as "Synonyms: a, b", or an example that has no markup of its own.
void read_note(const Node& note, const Edition& edition, Sense& sense, Entry& entry) {
  const std::string text = text_of_note(note, edition);
  const std::string_view title = contains(text, ":") ? before(text, ":") : "";
  if (const std::string_view kind = edition.relation_of(title); !kind.empty())
    return read_sense_relations(note, kind, edition, entry, sense);
  const SectionRole role = edition.role_of(title);
  if (role == SectionRole::Examples) read_example(note, edition, entry, sense, std::string(title) + ":");
  if (role == SectionRole::Labels) {
    for (const std::string& label : read_labels(before(after(text, ":"), "."), edition))
      kLabelsOfASense.add_once(sense.labels, label);
  }
  const bool is_set_off = note.find(Tag::I) != nullptr || note.find(Tag::B) != nullptr;
  if (role == SectionRole::Unknown && is_set_off && note.find_class("nyms") == nullptr &&
      edition.examples.lists.has(note.is(Tag::Dd) ? "dl" : "ul"))
    read_example(note, edition, entry, sense);
}

}  // namespace

void read_sense_notes(const Node& item, const Node* subsenses, const Edition& edition, Sense& sense,
                      Entry& entry) {
  const html::Selectors& examples = edition.examples.mark;
  for (const Node* node = &item + 1; node < item.end();) {
    const Node* next = node->end();
    const bool is_note = node->is(Tag::Dd) || node->is(Tag::Li);
    if (node == subsenses || node->is(Tag::Text) || node->is(Tag::A) || node->is(Tag::Ol)) {
      // None of these has notes on this sense.
    } else if (node->is(Tag::Ul) && edition.examples.quotations_in_bullets) {
      for (const Node& each : node->children()) read_quotation(each, edition, entry, sense);
    } else if (examples.matches(*node)) {
      read_example(*node, edition, entry, sense);
      // What follows it in a note is its translation.
      if (node->parent() != &item && node->end() < node->parent()->end() && node->end()->is(Tag::Dl))
        next = node->end()->end();
    } else if (is_note && examples.find_in(*node) == nullptr) {
      read_note(*node, edition, sense, entry);
    } else if (!is_boilerplate(*node)) {
      next = node + 1;
    }
    node = next;
  }
}

void read_numbered_examples(const Node& list, const Edition& edition, Entry& entry) {
  constexpr std::size_t kMostSenses = 200;
  if (entry.senses.size() > kMostSenses) return;
  for (const Node& item : list.children()) {
    const std::string text = item.is(Tag::Dd) ? text_of_note(item, edition) : "";
    const Strings numbers = sense_numbers_of(text);
    for (Sense& sense : entry.senses) {
      if (has(numbers, sense.number))
        read_example(item, edition, entry, sense, text.substr(0, text.find(']') + 1));
    }
  }
}

}  // namespace wikicrawl

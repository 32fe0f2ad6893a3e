#include "extract/dictionary/sense_notes.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/glosses.h"
#include "extract/dictionary/limits.h"
#include "extract/dictionary/relations.h"
#include "extract/line_text.h"
#include "text/unicode.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;

constexpr std::size_t kLongestExample = 2000;
constexpr std::size_t kMostExamples = 100;

std::string text_of_note(const Node& note, const Edition& edition) {
  const html::Selectors& dropped = edition.examples.drop;
  return read_line(note, [&](const Node& node) {
    return node.is(Tag::Dl) || node.is(Tag::Ul) || node.is(Tag::Ol) || dropped.matches(node);
  });
}

void add_example(std::string_view text, const Edition& edition, Sense& sense) {
  if (text.size() <= kLongestExample && sense.examples.size() < kMostExamples &&
      !edition.senses.placeholders.any_starts(first_characters(trim(text), 60)))
    add_once(sense.examples, trim(text));
}

/// Reads a line such as "Synonyms: a, b", or an example that has no markup of its own.
void read_note(const Node& note, const Edition& edition, Sense& sense, Entry& entry) {
  const std::string text = text_of_note(note, edition);
  const std::string_view title = contains(text, ":") ? before(text, ":") : "";
  if (const std::string_view kind = edition.relation_of(title); !kind.empty())
    return read_relations(note.descendants(), kind, edition, entry);
  const SectionRole role = edition.role_of(title);
  if (role == SectionRole::Examples) add_example(after(text, ":"), edition, sense);
  if (role == SectionRole::Labels) {
    for (const std::string& label : read_labels(before(after(text, ":"), "."), edition))
      kLabelsOfASense.add_once(sense.labels, label);
  }
  const bool is_set_off = note.find(Tag::I) != nullptr || note.find(Tag::B) != nullptr;
  if (role == SectionRole::Unknown && is_set_off && note.find_class("nyms") == nullptr &&
      edition.examples.lists.has(note.is(Tag::Dd) ? "dl" : "ul"))
    add_example(text, edition, sense);
}

}  // namespace

void read_sense_notes(const Node& item, const Node* subsenses, const Edition& edition, Sense& sense,
                      Entry& entry) {
  const html::Selectors& examples = edition.examples.mark;
  for (const Node* node = &item + 1; node < item.end();) {
    const Node* next = node->end();
    const bool is_note = node->is(Tag::Dd) || node->is(Tag::Li);
    if (node == subsenses || node->is(Tag::Text) || node->is(Tag::A) || node->is(Tag::Ol) ||
        (node->is(Tag::Ul) && edition.examples.quotations_in_bullets)) {
      // None of these has notes on this sense.
    } else if (examples.matches(*node)) {
      const Node* text = edition.examples.text.find_in(*node);
      add_example(text_of_note(text != nullptr ? *text : *node, edition), edition, sense);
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
    const std::string text = item.is(Tag::Dd) ? read_line(item) : "";
    if (!text.starts_with('[') || text.find(']') > 20) continue;
    const auto numbers = tokens(before(std::string_view(text).substr(1), "]"), ", ");
    for (Sense& sense : entry.senses) {
      if (has(numbers, sense.number)) add_example(after(text, "]"), edition, sense);
    }
  }
}

}  // namespace wikicrawl

#include "extract/dictionary/relations.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/spelling.h"
#include "extract/line_text.h"
#include "text/languages.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;

constexpr std::size_t kLongestWord = 255;

bool leads_to_no_entry(const Node& link) {
  if (link.has_class("external")) return true;
  const std::string_view title = link.raw_attribute("title").value_or("");
  return title.empty() ? !link.has_class("selflink") && link.raw_attribute("href") &&
                             contains(*link.raw_attribute("href"), "//")
                       : contains(title, ":");
}

}  // namespace

void read_relations(std::span<const Node> nodes, std::string_view kind, const Edition& edition,
                    Entry& entry) {
  const html::Selectors& dropped = edition.relations.drop;
  const Node* const end = nodes.data() + nodes.size();
  int brackets = 0;
  for (const Node* node = nodes.data(); node < end;) {
    if (node->is(Tag::Text)) {
      for (const char c : node->raw()) brackets = std::max(0, brackets + (c == '(' ? 1 : c == ')' ? -1 : 0));
      ++node;
      continue;
    }
    if (node->is_block()) brackets = 0;
    const auto tag = node->is_block() ? std::nullopt : node->raw_attribute("lang");
    const bool is_word = tag || node->is(Tag::A);
    // Italics are a comment, unless the markup says that they are a word.
    const bool is_aside = (!tag && node->is(Tag::I)) || dropped.matches(*node) || is_boilerplate(*node);
    if (is_word && !is_aside && brackets == 0 && (!tag || language_matches(*tag, entry.lang_code))) {
      const Node* link = node->is(Tag::A) ? node : node->find(Tag::A);
      const std::string shown = read_line(*node, [&](const Node& inner) { return dropped.matches(inner); });
      if (!shown.empty() && shown.size() <= kLongestWord && (link == nullptr || !leads_to_no_entry(*link)) &&
          !contains(shown, "Thesaurus:")) {
        if (std::string word = spelling_in(*node, shown, entry); word != entry.word)
          entry.relations.push_back({std::string(kind), std::move(word)});
      }
    }
    node = is_word || is_aside ? node->end() : node + 1;
  }
}

void read_relation_section(const Section& section, const Edition& edition, Entry& entry) {
  constexpr std::size_t kMostSenses = 200;
  const std::string_view kind = edition.relation_of(section.title);
  read_relations(section.nodes, kind, edition, entry);
  if (entry.senses.empty() || entry.senses[0].number.empty() || entry.senses.size() > kMostSenses) return;
  for (const Node& item : section.nodes) {
    const Strings numbers =
        item.is(Tag::Dd) && item.find(Tag::Dd) == nullptr ? sense_numbers_of(read_line(item)) : Strings{};
    for (Sense& sense : entry.senses) {
      if (has(numbers, sense.number)) read_sense_relations(item, kind, edition, entry, sense);
    }
  }
}

void read_sense_relations(const Node& note, std::string_view kind, const Edition& edition, Entry& entry,
                          Sense& sense) {
  const auto earlier = std::ssize(entry.relations);
  read_relations(note.descendants(), kind, edition, entry);
  sense.relations.insert(sense.relations.end(), entry.relations.begin() + earlier, entry.relations.end());
}

Strings sense_numbers_of(std::string_view line) {
  constexpr std::size_t kLongestList = 20;
  Strings numbers;
  if (!line.starts_with('[') || line.find(']') > kLongestList) return numbers;
  for (const std::string_view each : tokens(before(line.substr(1), "]"), ", ")) numbers.emplace_back(each);
  return numbers;
}

void remove_repeated_relations(Entry& entry) {
  if (entry.relations.size() < 2) return;
  StringSet seen;
  std::erase_if(entry.relations,
                [&](const Relation& each) { return !seen.insert(each.kind + "\t" + each.word).second; });
}

}  // namespace wikicrawl

#include "extract/dictionary/examples.h"

#include "extract/line_text.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

constexpr std::size_t kLongestExample = 2000;
constexpr std::size_t kMostExamples = 100;

bool is_list(const Node& node) { return node.is(Tag::Dl) || node.is(Tag::Ul) || node.is(Tag::Ol); }

/// Returns where the element's bold words are in its text.
std::vector<TextRange> bold_ranges(const Node& element, std::string_view text) {
  std::vector<TextRange> ranges;
  std::size_t from = 0;
  for (const Node* node = &element + 1; node < element.end();
       node = is_list(*node) || node->is(Tag::B) ? node->end() : node + 1) {
    const std::string word = node->is(Tag::B) ? read_line(*node) : "";
    if (word.empty()) continue;
    std::size_t at = text.find(word, from);
    // "a" is not the one in "banana".
    for (std::size_t next = at; next != std::string_view::npos; next = text.find(word, next + 1)) {
      if (is_letter(last_code_point(text.substr(0, next))) ||
          is_letter(first_code_point(text.substr(next + word.size()))))
        continue;
      at = next;
      break;
    }
    if (at == std::string_view::npos) continue;
    const auto begin = static_cast<std::uint32_t>(count_characters(text.substr(0, at)));
    ranges.push_back({begin, begin + static_cast<std::uint32_t>(count_characters(word))});
    from = at + word.size();
  }
  return ranges;
}

/// Removes the dash and the brackets around a source, and the colon after it.
std::string bare_source(std::string_view source) {
  if (source.starts_with("—")) source = trim(after(source, "—"));
  if (source.starts_with('(') && source.ends_with(')')) source = source.substr(1, source.size() - 2);
  return std::string(first_characters(source.substr(0, source.find_last_not_of(": ") + 1), kLongestExample));
}

/// Reads the translation, the romanisation and the source that stand in `scope`, beside the example's text.
void read_notes(const Node& scope, const Edition& edition, const Entry& entry, Example& example) {
  const EditionSpec::Examples& marks = edition.examples;
  if (const Node* source = marks.source.find_in(scope)) example.source = bare_source(read_line(*source));
  const Node* roman = marks.transliteration.find_in(scope);
  if (roman != nullptr) example.romanization = read_line(*roman);
  const Node* translation = marks.translation.find_in(scope);
  // Without markup, it is the last line below the example. A line before it is the romanisation.
  if (const Node* below =
          translation == nullptr && entry.lang_code != edition.code() ? scope.find(Tag::Dl) : nullptr) {
    for (const Node& line : below->children()) {
      if (!line.is(Tag::Dd) || (roman != nullptr && line.contains(*roman))) continue;
      if (translation != nullptr && example.romanization.empty())
        example.romanization = read_line(*translation, is_list);
      translation = &line;
    }
  }
  if (translation == nullptr) return;
  example.translation = first_characters(read_line(*translation, is_list), kLongestExample);
  if (edition.examples.placeholders.any_starts(example.translation)) example.translation.clear();
  example.bold_in_translation = bold_ranges(*translation, example.translation);
}

bool is_example(std::string_view text, const Edition& edition) {
  return !text.empty() && text.size() <= kLongestExample &&
         !edition.senses.placeholders.any_starts(first_characters(text, 60));
}

}  // namespace

std::string text_of_note(const Node& note, const Edition& edition) {
  const EditionSpec::Examples& marks = edition.examples;
  return read_line(note, [&](const Node& node) {
    return is_list(node) || marks.drop.matches(node) || marks.translation.matches(node) ||
           marks.transliteration.matches(node) || marks.source.matches(node);
  });
}

void read_example(const Node& element, const Edition& edition, const Entry& entry, Sense& sense,
                  std::string_view lead) {
  const Node* marked = edition.examples.text.find_in(element);
  const Node& scope = marked != nullptr ? *marked : element;
  // Below a numbered example in the wiki's own language, there are only its further lines.
  const std::string whole = lead.starts_with('[') && entry.lang_code == edition.code()
                                ? read_line(scope)
                                : text_of_note(scope, edition);
  Example example{
      std::string(trim(std::string_view(whole).substr(whole.starts_with(lead) ? lead.size() : 0)))};
  if (!is_example(example.text, edition) || sense.examples.size() >= kMostExamples ||
      has(sense.examples, example.text))
    return;
  example.bold = bold_ranges(scope, example.text);
  // The notes may stand beside the marked element, in its item.
  const Node& item = *element.parent();
  const bool is_whole_item = (item.is(Tag::Dd) || item.is(Tag::Li)) && !item.parent()->is(Tag::Ol) &&
                             edition.examples.mark.find_in(item) == &element;
  read_notes(is_whole_item ? item : element, edition, entry, example);
  sense.examples.push_back(example.text);
  sense.usage_examples.push_back(std::move(example));
}

void read_quotation(const Node& item, const Edition& edition, const Entry& entry, Sense& sense) {
  const Node* passage = item.find(Tag::Dd);
  const Node* marked = edition.examples.quotation_text.find_in(item);
  if (passage == nullptr && marked == nullptr) return;
  const Node& scope = marked != nullptr ? *marked : *passage;
  Example quotation{text_of_note(scope, edition)};
  // Each line of a verse may be an item of its own.
  for (const Node* line = scope.end(); marked == nullptr && line < scope.parent()->end();
       line = line->end()) {
    if (line->is(Tag::Dd)) quotation.text.append(" ").append(text_of_note(*line, edition));
  }
  if (!is_example(quotation.text, edition) || sense.quotations.size() >= kMostExamples) return;
  quotation.bold = bold_ranges(scope, quotation.text);
  read_notes(passage != nullptr ? *passage : item, edition, entry, quotation);
  quotation.source =
      bare_source(read_line(item, [&](const Node& node) { return is_list(node) || &node == marked; }));
  sense.quotations.push_back(std::move(quotation));
}

}  // namespace wikicrawl

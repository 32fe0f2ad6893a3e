#include "extract/dictionary/footnotes.h"

#include "extract/line_text.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

constexpr std::u32string_view kRaisedDigits = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

bool is_note_mark(char32_t c) { return has(kRaisedDigits, c) || has(std::u32string_view(U"*†‡△^§"), c); }

std::string with_plain_digits(std::string_view mark) {
  std::string plain;
  for (std::size_t offset = 0; offset < mark.size();) {
    const char32_t c = next_code_point(mark, offset);
    append_code_point(plain, has(kRaisedDigits, c) ? static_cast<char32_t>('0' + kRaisedDigits.find(c)) : c);
  }
  return plain;
}

}  // namespace

std::string_view without_note_marks(std::string_view word, Strings* marks) {
  std::size_t begin = word.size();
  std::size_t end = word.size();
  for (std::size_t offset = 0; offset < word.size();) {
    const std::size_t start = offset;
    if (is_note_mark(next_code_point(word, offset))) continue;
    begin = std::min(begin, start);
    end = offset;
  }
  for (const std::string_view mark : {word.substr(0, begin), word.substr(end)}) {
    if (marks != nullptr && !mark.empty()) marks->push_back(with_plain_digits(mark));
  }
  return word.substr(begin, end - begin);
}

Strings known_labels(std::string_view text, const Edition& edition, bool must_be_all) {
  static const TagSet usage = tags_of_categories("usage");
  Strings labels;
  for (const std::string_view word : tokens(text, " ,.;:()/")) {
    const TagSet tags = edition.grammar().read(word).tags & usage;
    const std::string label =
        edition.label(word).empty() ? join(names_of(tags), " ") : std::string(edition.label(word));
    add_once(labels, label);
    if (label.empty() && !edition.labels.joiners.has(word) && !edition.labels.fillers.has(fold_case(word)))
      return must_be_all ? Strings{} : labels;
  }
  return labels;
}

Footnotes::Footnotes(const Node& table, const Edition& edition) {
  constexpr int kMostElements = 12;
  for (const Node& node : table.descendants()) {
    if ((node.is(Tag::Td) || node.is(Tag::Th)) && node.raw_attribute("colspan")) read(node, edition);
  }
  // The notes follow the table, or the box around it.
  const Node* box = &table;
  const auto is_last = [](const Node& node) {
    return std::all_of(node.end(), node.parent()->end(),
                       [](const Node& next) { return next.is(Tag::Text) && trim(next.raw()).empty(); });
  };
  while (box->parent()->parent() != nullptr && is_last(*box)) box = box->parent();
  std::string text;
  int elements = 0;
  for (const Node* next = box->end(); next < box->parent()->end() && elements < kMostElements;
       next = next->end()) {
    const auto ends_notes = [](const Node& node) {
      return node.is(Tag::Table) || html::heading_level(node.tag()) > 0;
    };
    if (ends_notes(*next) || next->find_if(ends_notes) != nullptr) break;
    elements += next->is(Tag::Text) ? 0 : 1;
    if (next->is_block()) text += '\n';
    text += next->is(Tag::Text) ? next->text() : read_lines(*next);
    text += next->is_block() ? '\n' : ' ';
  }
  add_lines(text, edition);
}

void Footnotes::read(const Node& element, const Edition& edition) { add_lines(read_lines(element), edition); }

void Footnotes::add_lines(std::string_view text, const Edition& edition) {
  for (std::string_view line : tokens(text, "\n")) {
    line.remove_prefix(ByteSet("([").span(line));
    std::size_t size = ByteSet("0123456789").span(line);
    for (std::size_t next = size; next < line.size() && is_note_mark(next_code_point(line, next));)
      size = next;
    const std::string_view note = line.substr(size + ByteSet(")]. ").span(line.substr(size)));
    if (size > 0 && !note.empty())
      labels_.try_emplace(with_plain_digits(line.substr(0, size)),
                          known_labels(before(note, ". "), edition, false));
  }
}

Strings Footnotes::labels_of(std::string_view mark) const {
  if (const auto note = labels_.find(mark); note != labels_.end() && !note->second.empty())
    return note->second;
  return mark == "†" ? Strings{"archaic", "obsolete"} : Strings{};
}

}  // namespace wikicrawl

#include "extract/dictionary/pronunciation.h"

#include "extract/page_parts.h"
#include "extract/text_builder.h"
#include "html/entities.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// Empty if the text is no whole transcription.
std::string delimited(std::string_view text, std::string_view lead, const Edition& edition,
                      std::string_view word) {
  if (text.size() > 2 && has(std::string_view("/[\\"), text.front()) &&
      has(std::string_view("/]\\"), text.back())) {
    lead = text.substr(0, 1);
    text = text.substr(1, text.size() - 2);
  } else if (edition.flag("ipa-has-delimiters")) {
    return "";
  }
  const bool fragment =
      (text.starts_with('-') && !word.starts_with('-')) || (text.ends_with('-') && !word.ends_with('-'));
  if (text.empty() || fragment || text == "…" || contains(text, "?")) return "";
  const bool phonemic = lead.ends_with('/') || lead.ends_with('\\');
  return (phonemic ? "/" : "[") + std::string(text) + (phonemic ? "/" : "]");
}

}  // namespace

void read_ipa(const Node& block, const Edition& edition, std::string_view word, Strings& ipa) {
  const html::Selectors& marks = edition.selectors("ipa");
  std::string lead;  // The line so far, which says what a transcription is of.
  for (const Node* node = &block; node < block.end();) {
    if (node->is(Tag::Text)) lead += html::decode_text(node->raw());
    if (node->is_block() && !node->is(Tag::Br)) lead.clear();
    const bool is_ipa = marks.matches(*node);
    if (is_ipa && !edition.mentions("not-ipa", clean_line(lead))) {
      add_once(ipa, delimited(clean_line(node->text()), trim(lead), edition, word));
    }
    node = is_ipa || (!node->is(Tag::Text) && is_furniture(*node, true)) ? node->end() : node + 1;
  }
}

}  // namespace wikicrawl

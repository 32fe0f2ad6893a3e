#include "extract/dictionary/pronunciation.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/limits.h"
#include "extract/text_builder.h"
#include "html/entities.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

void add_transcription(std::string_view text, bool phonemic, DictionaryEntry& entry) {
  text = trim(text);
  const bool fragment = (text.starts_with('-') && !entry.word.starts_with('-')) ||
                        (text.ends_with('-') && !entry.word.ends_with('-'));
  if (text.empty() || fragment || text == "…" || text == "..." || contains(text, "?")) return;
  kTranscriptionsOfAnEntry.add_once(entry.ipa,
                                    (phonemic ? "/" : "[") + std::string(text) + (phonemic ? "/" : "]"));
}

/// One element can hold several, as in "/a/, [b]".
void add_transcriptions(std::string_view text, std::string_view lead, const Edition& edition,
                        DictionaryEntry& entry) {
  if (text.find_first_of("/[\\") == std::string_view::npos && !edition.flag("ipa-has-delimiters")) {
    add_transcription(text, lead.ends_with('/'), entry);
  }
  while (true) {
    const std::size_t open = text.find_first_of("/[\\");
    if (open == std::string_view::npos) return;
    const std::size_t close = text.find(text[open] == '[' ? ']' : text[open], open + 1);
    if (close == std::string_view::npos) return;
    add_transcription(text.substr(open + 1, close - open - 1), text[open] != '[', entry);
    text.remove_prefix(close + 1);
  }
}

/// An item such as "(verb): /haʊz/" beside the entry of a noun.
bool is_for_another_part_of_speech(const Node& item, const Edition& edition, const DictionaryEntry& entry) {
  constexpr std::size_t kFirstNodes = 8;
  bool names_one = false;
  for (const Node& node : item.descendants().first(std::min(item.descendants().size(), kFirstNodes))) {
    if (node.is_block()) break;
    for (const std::string_view word : tokens(node.is(Tag::Text) ? node.raw() : "", "(),:")) {
      const auto pos = edition.flag("pos-by-prefix") ? std::nullopt : edition.part_of_speech(word);
      if (pos && pos->name == entry.pos) return false;
      names_one |= pos.has_value();
    }
  }
  return names_one;
}

}  // namespace

void read_ipa(const Node& block, const Edition& edition, DictionaryEntry& entry) {
  const html::Selectors& marks = edition.selectors("ipa");
  std::string lead;  // The line so far, which says what is being transcribed.
  for (const Node* node = &block; node < block.end();) {
    if (node->is(Tag::Text)) lead += html::decode_text(node->raw());
    if (constexpr std::size_t kLongestLead = 2000; lead.size() > kLongestLead)
      lead.erase(kLongestLead / 4, lead.size() - (kLongestLead / 2));
    if (node->is_block() && !node->is(Tag::Br)) lead.clear();
    const bool is_ipa = marks.matches(*node);
    if (is_ipa && !edition.mentions("not-ipa", clean_line(lead))) {
      add_transcriptions(clean_line(node->text()), trim(lead), edition, entry);
    }
    const bool passed_over = is_ipa || (!node->is(Tag::Text) && is_boilerplate(*node)) ||
                             (node->is(Tag::Li) && is_for_another_part_of_speech(*node, edition, entry));
    node = passed_over ? node->end() : node + 1;
  }
}

}  // namespace wikicrawl

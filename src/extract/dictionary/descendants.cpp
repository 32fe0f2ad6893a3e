#include "extract/dictionary/descendants.h"

#include "extract/dictionary/language_heading.h"
#include "extract/line_text.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

bool is_descendant_item(const Node& node) { return node.is(Tag::Li) || node.is(Tag::Dd); }

void read_descendant(const Node& item, std::uint32_t depth, const Edition& edition, Entry& entry) {
  constexpr std::size_t kMost = 5000;
  constexpr std::size_t kLongestName = 80;
  const std::string line = read_line(item, is_descendant_item);
  std::string_view name = trim(before(line, ":"));
  // An arrow before the name marks a borrowing.
  for (std::size_t size = 0; !name.empty() && !is_letter(next_code_point(name, size)); size = 0)
    name.remove_prefix(size);
  const bool is_named =
      contains(line, ":") && !name.empty() && name.size() <= kLongestName && entry.descendants.size() < kMost;
  const std::size_t first = entry.descendants.size();
  std::vector<const Node*> below;
  for (const Node* node = &item + 1; node < item.end();) {
    const std::string_view tag = node->is_block() ? "" : node->raw_attribute("lang").value_or("");
    const bool is_roman = node->has_class("tr") || contains(tag, "-Latn");
    if (is_descendant_item(*node)) {
      below.push_back(node);
    } else if (is_roman) {
      if (entry.descendants.size() > first) entry.descendants.back().romanization = read_line(*node);
    } else if (std::string word =
                   is_named && !tag.empty() && !node->has_class("mention") ? read_line(*node) : "";
               !word.empty()) {
      entry.descendants.push_back({language_in_tag(tag), std::string(name), std::move(word), "", depth});
    }
    node = is_descendant_item(*node) || is_roman || !tag.empty() ? node->end() : node + 1;
  }
  // A group such as "Norwegian:" has no word of its own.
  if (is_named && entry.descendants.size() == first && !below.empty())
    entry.descendants.push_back({edition.language_code_of(name), std::string(name), "", "", depth});
  const std::uint32_t next_depth = depth + (entry.descendants.size() > first ? 1 : 0);
  for (const Node* next : below) read_descendant(*next, next_depth, edition, entry);
}

}  // namespace

void read_descendants(std::span<const Node> nodes, const Edition& edition, Entry& entry) {
  const Node* const end = nodes.data() + nodes.size();
  for (const Node* node = nodes.data(); node < end;) {
    const bool is_whole_item = is_descendant_item(*node) && node->end() <= end;
    if (is_whole_item) read_descendant(*node, 0, edition, entry);
    node = is_whole_item ? node->end() : node + 1;
  }
}

}  // namespace wikicrawl

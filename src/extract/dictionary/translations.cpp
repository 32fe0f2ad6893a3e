#include "extract/dictionary/translations.h"

#include "extract/dictionary/language_heading.h"
#include "extract/dictionary/limits.h"
#include "extract/line_text.h"
#include "html/entities.h"
#include "text/unicode.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;

constexpr std::size_t kLongestText = 300;

bool is_item(const Node& node) { return node.is(Tag::Li) || node.is(Tag::Dd); }

std::string_view language_tag_of(const Node& node) {
  return node.raw_attribute("lang").value_or(node.raw_attribute("data-lang").value_or(""));
}

/// Removes the numbers of senses: "[1] a seat (2)" gives "a seat".
std::string without_numbers(std::string_view text) {
  if (text.starts_with('[') && contains(text, "]")) text = trim(after(text, "]"));
  if (const std::size_t open = text.rfind('(');
      open != std::string_view::npos && text.ends_with(')') && is_digit(text[open + 1]))
    text = trim(text.substr(0, open));
  return std::string(first_characters(text, kLongestText));
}

class TranslationReader {
 public:
  TranslationReader(const Edition& edition, Entry& entry)
      : edition_(edition), dropped_(edition.translations.drop), entry_(entry) {}

  void read(std::span<const Node> nodes) {
    const html::Selectors& titles = edition_.translations.title;
    const Node* const end = nodes.data() + nodes.size();
    for (const Node* node = nodes.data(); node < end;) {
      const bool is_title = node->is_block() && titles.matches(*node);
      if (is_title) sense_ = without_numbers(read_line(*node));
      if (is_title && edition_.translations.not_senses.any_starts(sense_)) sense_.clear();
      if (is_item(*node) && node->end() <= end) read_item(*node, "");
      node = is_title || (is_item(*node) && node->end() <= end) ? node->end() : node + 1;
    }
  }

 private:
  struct Item {
    std::string name;
    bool has_name = false;  ///< Its colon has been seen.
    int brackets = 0;
  };

  void read_item(const Node& node, const std::string& outer_name) {
    Item item;
    for (const Node* inner = &node + 1; inner < node.end();) {
      const Node* next = inner->end();
      if (inner->is(Tag::Text)) {
        read_text(inner->raw(), outer_name, item);
      } else if (is_item(*inner)) {
        read_item(*inner, item.has_name ? item.name : outer_name);
      } else if (item.has_name && item.brackets == 0 &&
                 (inner->is(Tag::A) || !language_tag_of(*inner).empty())) {
        if (!dropped_.matches(*inner)) add_words(*inner, item.name);
      } else if (!dropped_.matches(*inner)) {
        next = inner + 1;
      }
      inner = next;
    }
  }

  void read_text(std::string_view raw, const std::string& outer_name, Item& item) const {
    if (item.has_name) {
      for (const char c : raw)
        item.brackets = std::max(0, item.brackets + (c == '(' ? 1 : c == ')' ? -1 : 0));
      return;
    }
    const std::string text = replace_all(html::decode_text(raw), "：", ":");
    if (item.name.size() < kLongestText) item.name += before(text, ":");
    item.has_name = contains(text, ":");
    if (!item.has_name) return;
    item.name = clean_line(item.name);
    // "Cyrillic" under "Serbo-Croatian" is no language.
    if (!outer_name.empty() && edition_.translations.scripts.any_in(item.name)) item.name = outer_name;
    read_text(after(text, ":"), outer_name, item);
  }

  void add_words(const Node& element, const std::string& name) {
    const std::string_view tag = language_tag_of(element);
    if (tag.empty() && (contains(element.attribute("title"), ":") || element.has_class("external") ||
                        element.parent()->is(Tag::I) || edition_.translations.need_lang))
      return;
    const std::string code = tag.empty() ? edition_.language_code_of(name) : language_in_tag(tag);
    const bool is_list = edition_.translations.share_markup && !tag.empty();
    const std::string text = read_line(
        element, [&](const Node& node) { return dropped_.matches(node) || (is_list && node.is(Tag::I)); });
    for (const std::string_view part : is_list ? tokens(text, ",;") : std::vector<std::string_view>{text}) {
      const std::string_view word = is_list ? trim(before(part, "(")) : part;
      if (word.empty() || word.size() > kLongestText || word == "?" || (is_list && contains(word, ")")))
        continue;
      entry_.translations.push_back({code, name, std::string(word), sense_});
      kTranslationsOfAnEntry.check(entry_.translations.size());
    }
  }

  const Edition& edition_;
  const html::Selectors& dropped_;
  Entry& entry_;
  std::string sense_;
};

}  // namespace

void read_translations(std::span<const Node> nodes, const Edition& edition, Entry& entry) {
  TranslationReader(edition, entry).read(nodes);
}

}  // namespace wikicrawl

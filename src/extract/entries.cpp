#include "extract/entries.h"

#include "base/strings.h"
#include "base/tables.h"
#include "extract/page_text.h"
#include "text/languages.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

std::string_view part_of_speech(std::string_view heading) {
  static const std::vector<TableRow> rows = read_table("editions/en.tsv");
  const auto row = std::ranges::find_if(
      rows, [&](const TableRow& cells) { return has(std::span(cells).subspan(2), heading); });
  return row == rows.end() ? std::string_view{} : (*row)[1];
}

}  // namespace

std::vector<Entry> read_entries(const Node& content, const Page& page) {
  std::vector<Entry> entries;
  std::string language;
  bool in_entry = false;
  for (const Node& node : content.descendants()) {
    if (const int level = html::heading_level(node.tag())) {
      const std::string heading = read_line(node);
      if (level == 2) language = heading;
      in_entry = level > 2 && !language.empty() && !part_of_speech(heading).empty();
      if (!in_entry) continue;
      Entry& entry = entries.emplace_back();
      entry.word = page.title;
      entry.url = page.url;
      entry.lang = language;
      entry.lang_code = language_code(language, "en");
      entry.pos = part_of_speech(heading);
    } else if (in_entry && node.has_class("headword") && node.raw_attribute("lang")) {
      entries.back().lang_code = normalise_language_tag(node.attribute("lang"));
    } else if (in_entry && node.is(Tag::Li) && node.parent()->is(Tag::Ol)) {
      entries.back().senses.push_back(
          {read_line(node, [](const Node& part) { return part.is_block(); }), {}});
    }
  }
  std::erase_if(entries, [](const Entry& entry) { return entry.lang_code.empty(); });
  return entries;
}

}  // namespace wikicrawl

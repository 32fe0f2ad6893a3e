#include "extract/wikitext/units.h"

#include "base/strings.h"
#include "base/tables.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

struct Units {
  Units() {
    for (const TableRow& row : read_table("units.tsv")) {
      for (const std::string_view cell : std::span(row).subspan(1))
        (row[0] == "multiple" ? multiples : texts)
            .emplace(before(cell, "="), row[0] == "same" ? cell : after(cell, "="));
    }
  }

  StringMap<std::string_view> texts;
  StringMap<std::string_view> multiples;
};

}  // namespace

std::string unit_text(std::string_view code) {
  static const Units units;
  std::string text;
  const std::size_t size = code.starts_with('e') ? 1 + ByteSet("0123456789").span(code.substr(1)) : 0;
  if (const auto multiple = units.multiples.find(code.substr(0, size)); multiple != units.multiples.end()) {
    text.append(multiple->second).push_back(' ');
    code.remove_prefix(size);
  }
  const auto unit = units.texts.find(code);
  return text.append(unit != units.texts.end() ? unit->second : kHoleMark);
}

}  // namespace wikicrawl

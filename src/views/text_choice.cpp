#include "views/text_choice.h"

#include "options/values.h"

namespace wikicrawl {

Parts::Parts(const Strings& names) {
  // In the order of Block::Kind.
  static const Strings choices{"paragraph", "heading", "list", "quote", "table",
                               "infobox",   "caption", "code", "prose", "all"};
  if (names.empty()) kinds_.set();
  for (const std::string& name : names) {
    const std::size_t choice = parse_choice("parts", name, choices);
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
      const bool is_prose = Block{static_cast<Block::Kind>(kind)}.is_prose();
      if (kind == choice || choices[choice] == "all" || (choices[choice] == "prose" && is_prose))
        kinds_.set(kind);
    }
  }
}

}  // namespace wikicrawl

#include "words/hunspell/ordinals.h"

#include <fmt/format.h>

#include "text/word_rules.h"

namespace wikicrawl {

Ordinals::Ordinals(std::string_view language, std::uint32_t first_flag) {
  const TableRow ends = word_rule("ordinal", language);
  const TableRow teens = word_rule("ordinal-teen", language);
  if (ends.empty()) return;
  const std::uint32_t digit = first_flag;
  const std::uint32_t usual_ten = first_flag + 1;
  const std::uint32_t usual_end = first_flag + 2;
  const std::uint32_t teen = first_flag + 3;
  for (char c = '0'; c <= '9'; ++c)
    words.emplace_back(std::string(1, c),
                       c == '1' && !teens.empty() ? std::vector{digit} : std::vector{digit, usual_ten});
  for (const std::string_view end : ends) words.emplace_back(end, std::vector{usual_end});
  for (const std::string_view suffix : teens) {
    for (int number = 10; number < 20; ++number)
      words.emplace_back(fmt::format("{}{}", number, suffix), std::vector{teen});
  }
  rules =
      fmt::format("COMPOUNDMIN 1\nCOMPOUNDRULE 2\nCOMPOUNDRULE ({0})*({1})({2})\nCOMPOUNDRULE ({0})*({3})\n",
                  digit, usual_ten, usual_end, teen);
}

}  // namespace wikicrawl

#pragma once

#include <array>
#include <memory>
#include <optional>

#include "wikitext/lua/character_set.h"

namespace wikicrawl::wikitext {

/// A compiled Lua pattern, without its anchor "^".
struct Pattern {
  struct Item {
    enum class Kind : std::uint8_t {
      Character,
      Any,
      Set,
      OpenCapture,
      CloseCapture,
      Position,
      Balanced,
      Frontier,
      BackReference,
      EndOfText,
      Malformed,  ///< Lua raises the error only if a match gets this far.
      Done,
    };

    Kind kind = Kind::Done;
    char repeat = 0;     ///< One of * + - ? or 0.
    char32_t value = 0;  ///< A character, or the index of a set or a capture.
    char32_t closing = 0;
  };

  Pattern(std::string_view own_source, TextUnit own_unit);

  std::string source;
  TextUnit unit;
  std::vector<Item> items;  ///< The last is Done or Malformed.
  std::vector<CharacterSet> sets;
  const char* error = nullptr;   ///< Lua's message for a Malformed item.
  std::bitset<256> first_bytes;  ///< A match starts with one of them, or at the end of the text.
  std::optional<char> only_first_byte;
};

/// Keeps the patterns that were used last, so that each is compiled once.
class PatternCache {
 public:
  /// Returns null if code points are wanted and the source is not UTF-8.
  std::shared_ptr<const Pattern> compile(std::string_view source, TextUnit unit);

 private:
  std::array<std::shared_ptr<const Pattern>, 4096> patterns_;  ///< By their hash.
  std::size_t source_bytes_ = 0;
};

}  // namespace wikicrawl::wikitext

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The structure of a page lies over its text. Offsets count the bytes of that. Stores hold the enums'
// numbers.
namespace wikicrawl {

/// A stretch within a block.
struct Span {
  enum class Kind : std::uint8_t {
    Strong,
    Emphasis,
    WikiLink,  ///< `value` is a title and any #fragment. The title is left out if it is the span's text.
    Link,      ///< `value` is a URL.
    Code,
    Formula,  ///< Its text is TeX between dollar signs, as is that of the next.
    DisplayFormula,
    // These take no text.
    Struck,      ///< `value` is what is struck out here.
    Hole,        ///< Something is shown here that the text lacks, such as an image.
    Anchor,      ///< `value` is a heading's id, if that is not made of its text.
    CodeSource,  ///< `value` is a code block's language, a line end, and the code with its indentation.
  };

  Kind kind = Kind::Strong;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string value{};

  [[nodiscard]] bool is_formula() const { return kind == Kind::Formula || kind == Kind::DisplayFormula; }
  bool operator==(const Span&) const = default;
};

/// What holds blocks, or other containers.
struct Container {
  enum class Kind : std::uint8_t { Page, Quote, List, Item, Table, Infobox, Cell };

  Kind kind = Kind::Page;
  std::uint32_t parent = 0;
  /// A cell's row, or one more than the number of a list's item or of its first item. 0 for bullets.
  std::uint32_t number = 0;
  std::uint32_t column = 0;
  std::uint32_t further_rows = 0;  ///< Those that a cell spans below its own.
  bool is_header = false;

  bool operator==(const Container&) const = default;
};

/// One line of the text, or all lines of some code. It has no text if all of it is struck out.
struct Block {
  enum class Kind : std::uint8_t { Paragraph, Heading, List, Quote, Table, Infobox, Caption, Code };

  Kind kind = Kind::Paragraph;
  std::uint8_t level = 0;  ///< Of a heading.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t container = 0;
  std::uint32_t first_span = 0;
  std::uint32_t span_count = 0;

  [[nodiscard]] bool is_prose() const { return kind == Kind::Paragraph || kind == Kind::Quote; }
  bool operator==(const Block&) const = default;
};

struct Structure {
  std::vector<Block> blocks;
  std::vector<Span> spans;
  std::vector<Container> containers{1};  ///< The first is the page, and each comes after its parent.
  /// For each place where references were left out, the number of blocks before it.
  std::vector<std::uint32_t> references;
  bool has_math = false;
  bool is_disambiguation = false;

  bool operator==(const Structure&) const = default;
};

/// Returns the structure of a text of which nothing is known but its lines.
Structure paragraphs_of(std::string_view text);

}  // namespace wikicrawl

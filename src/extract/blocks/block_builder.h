#pragma once

#include <array>
#include <optional>

#include "extract/text_builder.h"

namespace wikicrawl {

/// Gathers a page's text with its structure. A block, a container or a span is made only once it has content.
class BlockBuilder {
 public:
  /// Sets the kind of the blocks that begin from here on.
  Block::Kind kind = Block::Kind::Paragraph;
  std::uint8_t level = 0;

  void add_text(std::string_view text);
  void end_block();
  /// Ends a line within a block of code.
  void end_line() { text_.end_paragraph(); }
  void mark_omission() { text_.mark_omission(); }
  void set_language(std::string_view tag, bool within_word) { text_.set_language(tag, within_word); }

  /// Opens a container, and sets its parent itself. That of a cell is the innermost table or infobox.
  void open_container(const Container& container);
  void close_container();
  [[nodiscard]] std::size_t depth() const { return open_.size(); }

  /// Opens a span, and returns true, unless one of that kind is open.
  bool open_span(Span::Kind span_kind, std::string value = {});
  void close_span(Span::Kind span_kind);
  /// Adds a span without text to the current block, if there is one.
  void add_mark(Span::Kind span_kind, std::string value = {});
  void add_anchor(std::string id);
  void add_struck(std::string text);

  void note_references();
  void note_math() { structure_.has_math = true; }

  /// Sets the article's text, runs and structure.
  void finish(Article& article) &&;

 private:
  struct OpenContainer {
    Container container;
    std::uint32_t index = 0;  ///< 0 until it has content.
    std::uint32_t items = 0;
  };
  struct OpenSpan {
    bool is_open = false;
    std::string value;
    std::optional<std::size_t> index;  ///< Set once it has text in the current block.
  };

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(text_.text().size()); }
  void begin_block();
  void end_span(OpenSpan& open);

  TextBuilder text_;
  Structure structure_;
  std::vector<OpenContainer> open_;
  std::array<OpenSpan, static_cast<std::size_t>(Span::Kind::DisplayFormula) + 1> spans_;
  bool has_new_spans_ = false;  ///< Some open span may have no text in the current block yet.
  bool is_in_block_ = false;
};

}  // namespace wikicrawl

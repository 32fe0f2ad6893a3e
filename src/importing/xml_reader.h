#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "importing/byte_source.h"

namespace wikicrawl {

struct XmlAttribute {
  std::string_view name;
  std::string_view value;
};

/// Receives a document's parts in order. Names come without their namespace prefix, and views are valid only
/// during the call. A handler may throw Error, which ends the reading.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;

  virtual void start_element(std::string_view name, std::span<const XmlAttribute> attributes) = 0;
  /// Receives text. One element's may come in several calls.
  virtual void text(std::string_view piece) = 0;
  virtual void end_element() = 0;
};

/// Streams any number of concatenated UTF-8 XML documents through libxml2, in bounded memory.
/// DTDs are skipped. Character references and XML's five entities are decoded; other entities stay as text.
class XmlReader {
 public:
  XmlReader(ByteBuffer& input, XmlHandler& handler);
  ~XmlReader();

  /// Parses the next piece of the input; false at its end. If the input is cut or damaged, it throws Error
  /// once the handler has received everything before that place.
  /// The piece stays in the buffer until the next call, so the caller can take it up to any offset().
  bool read_more();
  /// Returns the position in the input that the parser has reached. For use by the handler.
  [[nodiscard]] std::uint64_t offset() const;

 private:
  class Parser;

  bool skip_to_root();
  void take_to(std::uint64_t position);

  ByteBuffer& input_;
  XmlHandler& handler_;
  std::unique_ptr<Parser> parser_;  ///< Of the current document.
  std::uint64_t document_start_ = 0;
};

}  // namespace wikicrawl

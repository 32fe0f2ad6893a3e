#include "importing/xml_reader.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>

#include <exception>
#include <optional>
#include <vector>

#include "base/error.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kXmlPieceBytes = 32 << 10;
constexpr std::size_t kLongestPrologPart = 1 << 20;
/// libxml2 takes quadratic time in the number of a tag's attributes.
constexpr std::size_t kLongestTag = 64 << 10;
constexpr int kDeepestElement = 100;

std::string_view as_text(const xmlChar* text) { return reinterpret_cast<const char*>(text); }

std::string_view as_text(const xmlChar* begin, const xmlChar* end) {
  return {reinterpret_cast<const char*>(begin), reinterpret_cast<const char*>(end)};
}

std::string describe(const xmlError& error) {
  const std::string_view message = before(error.message != nullptr ? error.message : "", "\n");
  return fmt::format("its XML is malformed ({})", printable(message.substr(0, 120)));
}

// libxml2 2.15 deprecates these two, and 2.9 has nothing else.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
bool is_within_tag(const xmlParserCtxt& context) { return context.instate == XML_PARSER_START_TAG; }
std::uint64_t bytes_parsed(xmlParserCtxt& context) {
  return static_cast<std::uint64_t>(xmlByteConsumed(&context));
}
#pragma GCC diagnostic pop

}  // namespace

/// libxml2's push parser for one document.
class XmlReader::Parser {
 public:
  explicit Parser(XmlHandler& handler) : handler_(handler) {
    xmlSAXHandler callbacks{};
    callbacks.initialized = XML_SAX2_MAGIC;
    callbacks.startElementNs = on_start;
    callbacks.endElementNs = on_end;
    callbacks.characters = callbacks.ignorableWhitespace = on_text;
    callbacks.getEntity = on_unknown_entity;
    // `auto`, because newer versions of libxml2 make the error const.
    callbacks.serror = [](void* self, auto* error) {
      auto& parser = *static_cast<Parser*>(self);
      if (error->level == XML_ERR_FATAL && parser.syntax_error_.empty())
        parser.syntax_error_ = describe(*error);
    };
    context_.reset(xmlCreatePushParserCtxt(&callbacks, this, nullptr, 0, nullptr));
    if (!context_) throw std::bad_alloc();
    // Without NOENT, &amp; stays escaped in attributes. The parser sees no DTD, so it expands nothing else.
    xmlCtxtUseOptions(context_.get(), XML_PARSE_NOENT | XML_PARSE_NONET);
    // Left to guess, libxml2 may convert from another encoding, and then counts the bytes wrongly.
    xmlSwitchEncoding(context_.get(), XML_CHAR_ENCODING_UTF8);
  }

  void feed(std::string_view piece) {
    fed_ += piece.size();
    xmlParseChunk(context_.get(), piece.begin(), static_cast<int>(piece.size()), 0);
    if (handler_error_) std::rethrow_exception(handler_error_);
    if (is_done()) return;
    if (!syntax_error_.empty()) fail_input(syntax_error_);
    if (is_within_tag(*context_) && fed_ - parsed() > kLongestTag)
      fail_limit(fmt::format("a tag is over {} KiB", kLongestTag >> 10U));
  }

  /// Parses what libxml2 held back while it waited for more input. Errors are dropped, as they only follow
  /// from a cut, which the caller reports.
  void flush() { xmlParseChunk(context_.get(), nullptr, 0, 1); }

  [[nodiscard]] bool is_done() const { return size_.has_value(); }
  [[nodiscard]] const std::string& root_name() const { return root_name_; }
  [[nodiscard]] std::uint64_t fed() const { return fed_; }
  [[nodiscard]] std::uint64_t parsed() const { return size_ ? *size_ : bytes_parsed(*context_); }

 private:
  /// Runs `action` and keeps its exception for later, as none must pass through libxml2's C code.
  template <typename Action>
  static void guarded(void* self, const Action& action) {
    auto& parser = *static_cast<Parser*>(self);
    if (parser.handler_error_ || !parser.syntax_error_.empty()) return;
    try {
      action(parser);
    } catch (...) {
      parser.handler_error_ = std::current_exception();
    }
  }

  static void on_start(void* self, const xmlChar* name, const xmlChar*, const xmlChar*, int, const xmlChar**,
                       int attribute_count, int, const xmlChar** attributes) {
    guarded(self, [&](Parser& parser) {
      if (++parser.depth_ > kDeepestElement)
        fail_limit(fmt::format("its elements nest over {} deep", kDeepestElement));
      if (parser.depth_ == 1) parser.root_name_ = as_text(name);
      parser.attributes_.clear();
      // Each attribute is five pointers: name, prefix, namespace, and the start and end of the value.
      for (int i = 0; i < attribute_count; ++i, attributes += 5)
        parser.attributes_.push_back({as_text(attributes[0]), as_text(attributes[3], attributes[4])});
      parser.handler_.start_element(as_text(name), parser.attributes_);
    });
  }

  static void on_text(void* self, const xmlChar* text, int size) {
    guarded(self, [&](Parser& parser) { parser.handler_.text(as_text(text, text + size)); });
  }

  static void on_end(void* self, const xmlChar*, const xmlChar*, const xmlChar*) {
    guarded(self, [](Parser& parser) {
      parser.handler_.end_element();
      if (--parser.depth_ == 0) parser.size_ = parser.parsed();
    });
  }

  /// Defines &name; as that same text. libxml2 copies a predefined entity's text without parsing it.
  static xmlEntity* on_unknown_entity(void* self, const xmlChar* name) {
    auto& parser = *static_cast<Parser*>(self);
    parser.entity_text_ = fmt::format("&{};", as_text(name));
    parser.entity_ = {};
    parser.entity_.type = XML_ENTITY_DECL;
    parser.entity_.etype = XML_INTERNAL_PREDEFINED_ENTITY;
    parser.entity_.name = name;
    parser.entity_.content = reinterpret_cast<xmlChar*>(parser.entity_text_.data());
    parser.entity_.length = static_cast<int>(parser.entity_text_.size());
    return &parser.entity_;
  }

  XmlHandler& handler_;
  std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> context_{nullptr, xmlFreeParserCtxt};
  std::uint64_t fed_ = 0;
  std::optional<std::uint64_t> size_;  ///< Of the document, once its root has ended.
  int depth_ = 0;
  std::string root_name_;
  std::vector<XmlAttribute> attributes_;
  xmlEntity entity_{};
  std::string entity_text_;
  std::string syntax_error_;
  std::exception_ptr handler_error_;
};

XmlReader::XmlReader(ByteBuffer& input, XmlHandler& handler) : input_(input), handler_(handler) {}
XmlReader::~XmlReader() = default;

bool XmlReader::read_more() {
  if (parser_) take_to(offset());
  if (!parser_ || parser_->is_done()) {
    if (!skip_to_root()) return false;
    parser_ = std::make_unique<Parser>(handler_);
    document_start_ = input_.position();
  }
  const std::size_t already_fed = document_start_ + parser_->fed() - input_.position();
  bool has_more = false;
  try {
    has_more = input_.want(already_fed + 1);
  } catch (const Error&) {
    parser_->flush();
    throw;
  }
  if (has_more) {
    parser_->feed(input_.view().substr(already_fed, kXmlPieceBytes));
    return true;
  }
  parser_->flush();
  if (parser_->is_done()) return true;
  if (parser_->root_name().empty()) fail_input("it ends with text that is not an XML document");
  fail_input(fmt::format("it ends before </{}>", parser_->root_name()));
}

std::uint64_t XmlReader::offset() const { return document_start_ + parser_->parsed(); }

void XmlReader::take_to(std::uint64_t position) {
  if (position > input_.position()) input_.take(position - input_.position());
}

/// Skips what may precede a root element; false if the input ends first. libxml2 must not see these parts:
/// a DTD could declare entities, and the declared encoding no longer holds once UTF-16 has been converted.
bool XmlReader::skip_to_root() {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  const auto find = [&](std::string_view end) {
    const std::size_t at = input_.find(end, kLongestPrologPart);
    if (at == std::string_view::npos) fail_input("a comment or declaration is not closed");
    return at;
  };
  while (input_.want(1)) {
    if (is_space(input_.view()[0]) || input_.view()[0] == '\x1A') {  // DOS tools end a file with 1A.
      input_.take(1);
      continue;
    }
    input_.want(4);
    const std::string_view start = input_.view();
    if (start.starts_with(kByteOrderMark)) {
      input_.take(kByteOrderMark.size());
    } else if (start.starts_with("<!--")) {
      input_.take(find("-->") + 3);
    } else if (start.starts_with("<?") || start.starts_with("<!")) {
      input_.take(2);
      input_.take(find("<"));
    } else {
      return true;
    }
  }
  return false;
}

}  // namespace wikicrawl

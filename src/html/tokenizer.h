#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::html {

/// The views point into the document, with character references not yet replaced.
class TokenHandler {
 public:
  virtual ~TokenHandler() = default;

  virtual void on_start_tag(std::string_view name, std::string_view attributes) = 0;
  virtual void on_end_tag(std::string_view name) = 0;
  virtual void on_text(std::string_view text) = 0;
};

/// Takes a std::string because the parser beneath may look at the terminating zero.
void tokenize(const std::string& document, TokenHandler& handler);

/// Steps through the attributes of a start tag.
class AttributeScanner {
 public:
  explicit AttributeScanner(std::string_view attributes) : rest_(attributes) {}

  /// False when there are no more.
  bool next();
  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] std::string_view raw_value() const { return value_; }

 private:
  std::string_view rest_;
  std::string_view name_;
  std::string_view value_;
};

}  // namespace wikicrawl::html

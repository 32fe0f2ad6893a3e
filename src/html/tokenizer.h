#pragma once

#include <string>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl::html {

/// The views point into the document, with character references not yet replaced.
class TokenHandler {
 public:
  virtual ~TokenHandler() = default;

  virtual void on_start_tag(std::string_view name, std::string_view attributes) = 0;
  virtual void on_end_tag(std::string_view name) = 0;
  virtual void on_text(std::string_view text) = 0;
};

/// Takes a std::string because htmlcxx may read the terminating NUL.
void tokenize(const std::string& document, TokenHandler& handler);

/// Steps through the attributes of a start tag.
class AttributeScanner {
 public:
  explicit AttributeScanner(std::string_view attributes) : rest_(attributes) {}

  /// False when there are no more.
  bool next() {
    static constexpr ByteSet kGaps(" \t\n\v\f\r/");
    static constexpr ByteSet kNameEnds(" \t\n\v\f\r/=");
    static constexpr ByteSet kSpaces(" \t\n\v\f\r");
    take(kGaps.span(rest_));
    if (rest_.empty()) return false;
    name_ = take(kNameEnds.span(rest_, false));
    value_ = {};
    take(kSpaces.span(rest_));
    if (rest_.empty() || rest_[0] != '=') return true;
    take(1);
    take(kSpaces.span(rest_));
    if (!rest_.empty() && (rest_[0] == '"' || rest_[0] == '\'')) {
      const char quote = take(1)[0];
      value_ = take(std::min(rest_.find(quote), rest_.size()));
      take(rest_.empty() ? 0 : 1);
    } else {
      value_ = take(kSpaces.span(rest_, false));
    }
    return true;
  }
  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] std::string_view raw_value() const { return value_; }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view taken(rest_.begin(), size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
  std::string_view name_;
  std::string_view value_;
};

}  // namespace wikicrawl::html

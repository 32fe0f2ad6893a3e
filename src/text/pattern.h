#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace wikicrawl {

/// A Unicode-aware regular expression in ICU's syntax. For one thread at a time.
class Pattern {
 public:
  /// Throws a usage Error that names `option` if the expression is invalid.
  Pattern(std::string expression, std::string_view option);
  Pattern(Pattern&& other) noexcept;
  Pattern& operator=(Pattern&& other) noexcept;
  ~Pattern();

  /// Returns whether it matches anywhere in the text.
  [[nodiscard]] bool found_in(std::string_view text) const;
  [[nodiscard]] const std::string& expression() const { return expression_; }

 private:
  struct Matcher;

  std::string expression_;
  std::unique_ptr<Matcher> matcher_;
};

}  // namespace wikicrawl

#include "text/pattern.h"

#include <unicode/regex.h>

#include "base/strings.h"
#include "text/icu.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// In ICU's units of 10,000 steps. It ends runaway backtracking after about a second.
constexpr int32_t kStepLimit = 5000;

/// Puts an error into words: U_REGEX_MISMATCHED_PAREN becomes "mismatched paren".
std::string describe(UErrorCode status) {
  return ascii_lower(replace_all(replace_all(u_errorName(status), "U_REGEX_", ""), "_", " "));
}

}  // namespace

struct Pattern::Matcher {
  Matcher(std::string_view expression, UErrorCode& status) : regex(to_icu(to_nfc(expression)), 0, status) {}

  icu::RegexMatcher regex;
  icu::UnicodeString subject;
};

Pattern::Pattern(std::string expression, std::string_view option) : expression_(std::move(expression)) {
  UErrorCode status = U_ZERO_ERROR;
  matcher_ = std::make_unique<Matcher>(expression_, status);
  matcher_->regex.setTimeLimit(kStepLimit, status);
  if (failed(status)) {
    fail_option(option, fmt::format("'{}' is not a regular expression ({})", expression_, describe(status)),
                "Put a backslash before any of ()[]{}+*?.^$| that is meant literally.");
  }
}

Pattern::Pattern(Pattern&& other) noexcept = default;
Pattern& Pattern::operator=(Pattern&& other) noexcept = default;
Pattern::~Pattern() = default;

bool Pattern::found_in(std::string_view text) const {
  UErrorCode status = U_ZERO_ERROR;
  matcher_->subject = to_icu(text);
  const bool found = matcher_->regex.reset(matcher_->subject).find(status) != 0;
  if (failed(status)) {
    fail_usage(fmt::format("the regular expression '{}' backtracks too much on '{}'", expression_, text),
               "Simplify its nested repeats.");
  }
  return found;
}

}  // namespace wikicrawl

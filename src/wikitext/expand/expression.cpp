#include "wikitext/expand/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "base/strings.h"

namespace wikicrawl::wikitext {
namespace {

/// Nothing for a division by zero, or an argument out of range.
using Value = std::optional<double>;

struct Prefix {
  std::string_view name;
  int precedence;
  Value (*apply)(double);
};

struct Infix {
  std::string_view name;
  int precedence;
  Value (*apply)(double, double);
};

Value truth(bool holds) { return holds ? 1 : 0; }
Value only_if(bool holds, double value) { return holds ? Value(value) : std::nullopt; }

Value rounded(double value, double places) {
  const double factor = std::pow(10.0, std::clamp(std::trunc(places), -300.0, 300.0));
  // Printing first drops the error of the product, so that 1.005 rounds up.
  const double scaled = parse_number(fmt::format("{:.15g}", value * factor)).value_or(value * factor);
  return std::isfinite(scaled) ? std::round(scaled) / factor : value;
}

// clang-format off
constexpr auto kPrefixes = std::to_array<Prefix>({
    {"-", 10, [](double x) -> Value { return -x; }},
    {"+", 10, [](double x) -> Value { return x; }},
    {"not", 9, [](double x) { return truth(x == 0); }},
    {"abs", 9, [](double x) -> Value { return std::abs(x); }},
    {"exp", 9, [](double x) -> Value { return std::exp(x); }},
    {"ln", 9, [](double x) { return only_if(x > 0, std::log(x)); }},
    {"sqrt", 9, [](double x) { return only_if(x >= 0, std::sqrt(x)); }},
    {"sin", 9, [](double x) -> Value { return std::sin(x); }},
    {"cos", 9, [](double x) -> Value { return std::cos(x); }},
    {"tan", 9, [](double x) -> Value { return std::tan(x); }},
    {"asin", 9, [](double x) { return only_if(std::abs(x) <= 1, std::asin(x)); }},
    {"acos", 9, [](double x) { return only_if(std::abs(x) <= 1, std::acos(x)); }},
    {"atan", 9, [](double x) -> Value { return std::atan(x); }},
    {"floor", 9, [](double x) -> Value { return std::floor(x); }},
    {"ceil", 9, [](double x) -> Value { return std::ceil(x); }},
    {"trunc", 9, [](double x) -> Value { return std::trunc(x) + 0.0; }},
});

constexpr auto kInfixes = std::to_array<Infix>({
    {"e", 10, [](double a, double b) -> Value { return a * std::pow(10.0, b); }},
    {"^", 8, [](double a, double b) -> Value { return std::pow(a, b); }},
    {"*", 7, [](double a, double b) -> Value { return a * b; }},
    {"/", 7, [](double a, double b) { return b != 0 ? Value(a / b) : std::nullopt; }},
    {"div", 7, [](double a, double b) { return b != 0 ? Value(a / b) : std::nullopt; }},
    {"mod", 7, [](double a, double b) { return only_if(std::trunc(b) != 0, std::fmod(std::trunc(a), std::trunc(b)) + 0.0); }},
    {"fmod", 7, [](double a, double b) { return only_if(b != 0, std::fmod(a, b)); }},
    {"+", 6, [](double a, double b) -> Value { return a + b; }},
    {"-", 6, [](double a, double b) -> Value { return a - b; }},
    {"round", 5, rounded},
    {"=", 4, [](double a, double b) { return truth(a == b); }},
    {"<>", 4, [](double a, double b) { return truth(a != b); }},
    {"!=", 4, [](double a, double b) { return truth(a != b); }},
    {"<", 4, [](double a, double b) { return truth(a < b); }},
    {">", 4, [](double a, double b) { return truth(a > b); }},
    {"<=", 4, [](double a, double b) { return truth(a <= b); }},
    {">=", 4, [](double a, double b) { return truth(a >= b); }},
    {"and", 3, [](double a, double b) { return truth(a != 0 && b != 0); }},
    {"or", 2, [](double a, double b) { return truth(a != 0 || b != 0); }},
});
// clang-format on

/// By precedence climbing. Every operator binds to the left.
class Evaluator {
 public:
  explicit Evaluator(std::string_view text) : rest_(text) { advance(); }

  Value evaluate_all() {
    const Value value = read_operations(0, 0);
    return token_.empty() ? value : std::nullopt;
  }

 private:
  std::string_view advance() {
    static constexpr ByteSet kNumber("0123456789.");
    static constexpr ByteSet kNameLetters("abcdefghijklmnopqrstuvwxyz");
    rest_ = trim(rest_);
    const bool is_pair = rest_.starts_with("<=") || rest_.starts_with(">=") || rest_.starts_with("<>") ||
                         rest_.starts_with("!=");
    const std::size_t size =
        std::min(std::max<std::size_t>({kNumber.span(rest_), kNameLetters.span(rest_), is_pair ? 2U : 1U}),
                 rest_.size());
    const std::string_view previous = std::exchange(token_, rest_.substr(0, size));
    rest_.remove_prefix(size);
    return previous;
  }

  Value read_operand(int depth) {
    constexpr int kMaxNesting = 100;
    const std::string_view token = advance();
    if (token.empty() || depth > kMaxNesting) return std::nullopt;
    if (token == "e" || token == "pi") return token == "e" ? std::numbers::e : std::numbers::pi;
    if (token == "(") {
      const Value value = read_operations(0, depth + 1);
      return advance() == ")" ? value : std::nullopt;
    }
    if (const auto* prefix = std::ranges::find(kPrefixes, token, &Prefix::name); prefix != kPrefixes.end()) {
      const Value operand = read_operations(prefix->precedence, depth + 1);
      return operand ? prefix->apply(*operand) : std::nullopt;
    }
    double number = 0;
    std::from_chars(token.begin(), token.end(), number);
    return only_if(is_digit(token[0]) || token[0] == '.', number);
  }

  /// Of the operators that bind more tightly than `precedence`.
  Value read_operations(int precedence, int depth) {
    Value value = read_operand(depth);
    while (value) {
      const auto* infix = std::ranges::find(kInfixes, token_, &Infix::name);
      if (infix == kInfixes.end() || infix->precedence <= precedence) break;
      advance();
      const Value right = read_operations(infix->precedence, depth + 1);
      value = right ? infix->apply(*value, *right) : std::nullopt;
    }
    return value;
  }

  std::string_view rest_;
  std::string_view token_;
};

}  // namespace

std::optional<std::string> evaluate(std::string_view expression) {
  std::string text = ascii_lower(trim(expression));
  if (text.empty()) return "";
  for (const auto& [from, to] : {std::pair("&lt;", "<"), {"&gt;", ">"}, {"&minus;", "-"}, {"−", "-"}}) {
    if (contains(text, from)) text = replace_all(text, from, to);
  }
  const Value value = Evaluator(text).evaluate_all();
  return value ? std::optional(number_text(*value)) : std::nullopt;
}

std::string number_text(double number) {
  if (std::isnan(number)) return "NAN";
  std::string text = fmt::format("{:.14G}", number);
  if (!contains(text, "E")) return text;
  const std::string_view digits = before(text, "E");
  return fmt::format("{}{}E{:+}", digits, contains(digits, ".") ? "" : ".0",
                     std::stoi(std::string(after(text, "E"))));
}

}  // namespace wikicrawl::wikitext

#include "url/series.h"

#include <algorithm>

#include "base/hash.h"

namespace wikicrawl {
namespace {

/// With one '#' for each number and its sign.
std::string without_numbers(std::string_view text) {
  std::string shape;
  for (const char c : text) {
    if (!is_digit(c)) {
      shape += c;
      continue;
    }
    if (shape.ends_with('-')) shape.pop_back();
    if (!shape.ends_with('#')) shape += '#';
  }
  return shape;
}

std::string shape_of(std::string_view url) { return without_numbers(after(after(url, "//"), "/")); }

}  // namespace

bool are_in_one_series(std::string_view url, std::string_view other) {
  return url != other && before(after(url, "//"), "/") == before(after(other, "//"), "/") &&
         shape_of(url) == shape_of(other);
}

std::uint64_t digest_in_series(std::string_view url, std::string_view text, const Strings& links) {
  const std::string shape = shape_of(url);
  if (!contains(shape, "#")) return 0;
  std::string content = without_numbers(text);
  for (const std::string& link : links) {
    // Ignores links within the same calendar, such as a month's to its days: they are not new content.
    const std::string other = shape_of(link);
    if (!other.starts_with(shape) && !shape.starts_with(other)) content.append("\n").append(link);
  }
  return hash64(content);
}

}  // namespace wikicrawl

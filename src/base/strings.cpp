#include "base/strings.h"

#include <unicode/utf8.h>

#include <charconv>
#include <cmath>
#include <numeric>

namespace wikicrawl {
namespace {

template <typename Number>
std::optional<Number> parse_whole(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return value;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t substitution = diagonal + (to_lower(letter) == to_lower(right[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({substitution, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

void add_once(Strings& list, std::string_view value) {
  if (!value.empty() && !has(list, value)) list.emplace_back(value);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> tokens(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const auto piece = trim(text.substr(0, end)); !piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::optional<std::int64_t> parse_integer(std::string_view text) { return parse_whole<std::int64_t>(text); }

std::optional<double> parse_number(std::string_view text) {
  const auto number = parse_whole<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
  return digits;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return with_commas(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string format_bytes(std::uint64_t bytes) {
  return bytes < 10'000'000 ? with_commas(bytes / 1000) + " kB" : with_commas(bytes / 1'000'000) + " MB";
}

std::string printable(std::string_view text) {
  std::string safe;
  std::size_t done = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t start = offset;
    UChar32 c = 0;
    U8_NEXT(text, offset, text.size(), c);  // NOLINT(bugprone-*): ICU's macro
    if (c >= ' ' && (c < 0x7F || c >= 0xA0)) continue;
    safe.append(text.substr(done, start - done)).append("\uFFFD");
    done = offset;
  }
  safe += text.substr(done);
  return safe;
}

namespace {

/// Masks the password of the URL whose authority begins at `start`.
void mask_user_info(std::string& text, std::size_t start, bool is_database) {
  const std::string_view rest = std::string_view(text).substr(start);
  const std::string_view word = before(rest, " ");
  const std::string_view authority = before(word, "/");
  const std::size_t colon = rest.starts_with('[') ? std::string::npos : authority.find(':');
  if (colon == std::string::npos) return;
  // A page's title can have both : and @, so a path is searched only if no port comes before it.
  const std::string_view port = authority.substr(colon + 1);
  const std::size_t digits = ByteSet("0123456789").span(port);
  const bool has_port = digits > 0 && std::ranges::none_of(port.substr(digits), is_alnum);
  std::size_t at = (is_database || !has_port ? word : authority).rfind('@');
  if (at == std::string::npos && !has_port) at = rest.find('@');
  if (at != std::string::npos && colon < at) text.replace(start + colon + 1, at - colon - 1, "***");
}

}  // namespace

std::string without_passwords(std::string_view text) {
  std::string safe(text);
  for (std::size_t scheme = safe.find("://"); scheme != std::string::npos;
       scheme = safe.find("://", scheme + 1)) {
    for (std::size_t at = safe.find("password=", scheme); at < safe.find(' ', scheme);
         at = safe.find("password=", at + 1)) {
      const std::size_t start = safe.find('=', at) + 1;
      safe.replace(start, safe.find_first_of("& ", start) - start, "***");
    }
    const std::string_view lead = std::string_view(safe).substr(0, scheme);
    mask_user_info(safe, scheme + 3, lead.ends_with("postgres") || lead.ends_with("postgresql"));
  }
  return safe;
}

Strings near_matches(std::string_view typed, const Strings& candidates, std::size_t limit) {
  const std::size_t tolerance = std::max<std::size_t>(typed.size() > 3 ? 2 : 1, typed.size() / 3);
  std::vector<std::pair<std::size_t, std::string>> ranked;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(typed, candidate);
    const bool abbreviated = typed.size() >= 3 && ascii_lower(candidate).starts_with(ascii_lower(typed));
    if (distance <= tolerance || abbreviated) ranked.emplace_back(distance, candidate);
  }
  std::ranges::sort(ranked);
  Strings nearest;
  for (const auto& [distance, candidate] : ranked) {
    if (nearest.size() < limit) add_once(nearest, candidate);
  }
  return nearest;
}

std::string did_you_mean(std::string_view typed, const Strings& candidates) {
  const Strings nearest = near_matches(typed, candidates, 1);
  return nearest.empty() ? "" : "Did you mean " + nearest.front() + "? ";
}

}  // namespace wikicrawl

#include "robots/robots_txt.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

struct Line {
  std::string key;
  std::string_view value;
  std::size_t number;
};

/// Also strips a partial mark, which some servers send.
std::string_view without_byte_order_mark(std::string_view text) {
  const std::string_view mark = "\uFEFF";
  return text.substr(static_cast<std::size_t>(std::ranges::mismatch(text, mark).in1 - text.begin()));
}

std::vector<Line> read_lines(std::string_view text) {
  if (text.size() > RobotsTxt::kMaxBytes) {
    text = text.substr(0, text.find_last_of("\r\n", RobotsTxt::kMaxBytes) + 1);  // Never keep half a rule.
  }
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trim(before(text.substr(0, end), "#"));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    // Tolerate a missing colon, as the site's intent is still clear.
    const std::size_t gap = contains(line, ":") ? line.find(':') : line.find_first_of(" \t");
    if (gap == std::string_view::npos) continue;
    lines.push_back({ascii_lower(trim(line.substr(0, gap))), trim(line.substr(gap + 1)), number});
  }
  return lines;
}

/// Returns an agent's name without its version: "ExampleBot" for "ExampleBot/2.1".
std::string_view product_token(std::string_view value) {
  return value.substr(0, value.find_first_of("/ \t"));
}

/// Normalises a path for matching: escapes in upper case, and a literal `*` or `$` escaped.
std::string comparable(std::string_view path, std::string_view also_escaped) {
  std::string text = percent_encode(path, also_escaped);
  for (std::size_t at = text.find('%'); at != std::string::npos; at = text.find('%', at + 1)) {
    if (at + 2 >= text.size() || hex_value(text[at + 1]) < 0 || hex_value(text[at + 2]) < 0) continue;
    for (const std::size_t digit : {at + 1, at + 2}) {
      if (text[digit] >= 'a') text[digit] = static_cast<char>(text[digit] - 'a' + 'A');
    }
  }
  return text;
}

std::string comparable_pattern(std::string_view pattern) {
  const bool anchored = pattern.ends_with('$');
  if (anchored) pattern.remove_suffix(1);
  return comparable(pattern, "$\"'<>^`{}") + (anchored ? "$" : "");
}

/// Matches each piece between two wildcards at its earliest position, so it never backtracks.
bool matches(std::string_view pattern, std::string_view target) {
  const bool anchored = pattern.ends_with('$');
  if (anchored) pattern.remove_suffix(1);
  std::string_view piece = before(pattern, "*");
  if (!target.starts_with(piece)) return false;
  target.remove_prefix(piece.size());
  while (piece.size() < pattern.size()) {
    pattern.remove_prefix(piece.size() + 1);
    piece = before(pattern, "*");
    if (anchored && piece.size() == pattern.size()) return target.ends_with(piece);
    const std::size_t at = target.find(piece);
    if (at == std::string_view::npos) return false;
    target.remove_prefix(at + piece.size());
  }
  return !anchored || target.empty();
}

/// Returns the lines with one of `keys` that apply to the agent. Other keys do not end a group's list of
/// agents.
std::vector<Line> lines_for(std::string_view agent, const std::vector<Line>& lines, const Strings& keys) {
  std::vector<Line> own;
  std::vector<Line> general;
  bool agent_is_named = false;
  bool in_own_group = false;
  bool in_general_group = false;
  bool agents_ended = false;
  for (const Line& line : lines) {
    if (line.key == "user-agent") {
      if (agents_ended) in_own_group = in_general_group = agents_ended = false;
      in_own_group |= equals_ignoring_case(product_token(line.value), agent);
      in_general_group |= product_token(line.value) == "*";
      agent_is_named |= in_own_group;
    } else if (has(keys, line.key)) {
      agents_ended = true;
      if (in_own_group) own.push_back(line);
      if (in_general_group) general.push_back(line);
    }
  }
  return agent_is_named ? own : general;
}

Seconds parse_delay(std::string_view value) {
  const std::string_view number = value.substr(0, value.find_first_not_of("0123456789.,"));
  return Seconds(parse_number(replace_all(number, ",", ".")).value_or(0));
}

}  // namespace

RobotsTxt::RobotsTxt(std::string_view text, std::string_view agent) {
  const std::vector<Line> lines = read_lines(without_byte_order_mark(text));
  // 2.2.4: records outside the standard must not change how rules are grouped.
  for (const Line& line : lines_for(agent, lines, {"allow", "disallow"})) {
    if (line.value.empty()) continue;
    const bool allow = line.key == "allow";
    rules_.push_back({allow, comparable_pattern(line.value), line.number});
    // The crawler normalises /%7Ea to /~a, so a rule that disallows the first must also match the second.
    std::string plain = normalise_escapes(rules_.back().pattern);
    if (!allow && plain != rules_.back().pattern) rules_.push_back({allow, std::move(plain), line.number});
  }
  std::ranges::stable_sort(rules_, std::greater{},
                           [](const Rule& rule) { return std::pair(rule.pattern.size(), rule.allow); });

  for (const Line& line : lines_for(agent, lines, {"allow", "disallow", "crawl-delay"})) {
    if (line.key == "crawl-delay") crawl_delay_ = std::max(crawl_delay_, parse_delay(line.value));
  }
  for (const Line& line : lines) {
    names_an_agent_ |= line.key == "user-agent";
    if (line.key == "sitemap") sitemaps_.emplace_back(line.value);
  }
}

RobotsTxt::Verdict RobotsTxt::check(std::string_view target) const {
  if (target == "/robots.txt") return {};
  const std::string path = comparable(target, "*$\"'<>^`{}");
  for (const Rule& rule : rules_) {
    if (!matches(rule.pattern, path)) continue;
    return {rule.allow,
            fmt::format("{}: {} (line {})", rule.allow ? "Allow" : "Disallow", rule.pattern, rule.line)};
  }
  return {};
}

}  // namespace wikicrawl

#include "wikitext/render/variants.h"

#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

/// Of a body such as "zh-cn:a; zh-tw:b", the text of the variant that comes first in `variants`. Any other
/// body is shown as it is.
std::string_view choose(std::string_view body, const TableRow& variants) {
  const auto rank_of = [&](std::string_view rule) {
    const std::string_view head = before(rule, ":");
    const std::string code = ascii_lower(trim(contains(head, "=>") ? after(head, "=>") : head));
    return head.size() == rule.size() ? variants.end() : std::ranges::find(variants, code);
  };
  std::string_view chosen = body;
  auto best = variants.end();
  bool is_in_chosen = false;
  for (const std::string_view rule : split(body, ';')) {
    const auto rank = rank_of(rule);
    if (rank < best) {
      best = rank;
      chosen = contains(before(rule, ":"), "=>") ? before(rule, "=>") : after(rule, ":");
    } else if (rank == variants.end() && is_in_chosen && !trim(rule).empty()) {
      chosen = {chosen.begin(), rule.end()};  // The semicolon was part of the text.
      continue;
    }
    if (best == variants.end()) return body;
    is_in_chosen = rank == best;
  }
  return trim(chosen);
}

std::string_view shown_by(std::string_view markup, const TableRow& variants) {
  const std::string_view flags = contains(markup, "|") ? before(markup, "|") : "";
  const std::string_view body = contains(markup, "|") ? after(markup, "|") : markup;
  const auto list = tokens(flags, ";");
  if (has(list, "R")) return body;
  for (const std::string_view silent : {"H", "T", "-", "N", "D"}) {
    if (has(list, silent) && !has(list, "A")) return {};
  }
  return choose(body, variants);
}

}  // namespace

std::string choose_variants(std::string text, const Language& language) {
  constexpr std::size_t kDeepestNesting = 10;
  static const std::vector<TableRow>& rows = vocabulary_rows("variants");
  const auto variants =
      std::ranges::find(rows, before(language.code(), "-"), [](const TableRow& row) { return row[0]; });
  if (variants == rows.end() || !contains(text, "-{")) return text;
  std::string shown;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view pair = std::string_view(text).substr(i, 2);
    if (pair == "-{" && open.size() < kDeepestNesting) open.push_back(shown.size());
    if (pair != "}-" || open.empty() || shown.size() < open.back() + 2) {
      shown += text[i];
      continue;
    }
    const std::string markup = shown.substr(open.back() + 2);
    shown.resize(open.back());
    shown += shown_by(markup, *variants);
    open.pop_back();
    ++i;
  }
  return shown;
}

}  // namespace wikicrawl::wikitext

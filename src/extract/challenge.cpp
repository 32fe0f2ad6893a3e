#include "extract/challenge.h"

#include "base/tables.h"
#include "html/selector.h"
#include "text/unicode.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

/// An article may well speak of browser checks, but it says more than one does.
constexpr std::size_t kLongestChallengeText = 1500;

TableRow signs(std::string_view kind) {
  static const std::vector<TableRow> rows = read_table("challenges.tsv");
  const TableRow& row = *std::ranges::find(rows, kind, [](const TableRow& cells) { return cells[0]; });
  return {row.begin() + 1, row.end()};
}

bool mentions(std::string_view text, std::string_view kind) {
  const std::string folded = replace_all(fold_case(text), "’", "'");
  return std::ranges::any_of(signs(kind), [&](std::string_view phrase) { return contains(folded, phrase); });
}

}  // namespace

bool is_soft_404(const PageFacts& facts, const PageContent& page, const Url& url) {
  if (facts.is_wiki_page || page.text.size() > kLongestChallengeText || url.path.size() < 2) return false;
  const std::string shown = facts.html_title + "\n" + page.text;
  const std::string path = contains(shown, url.path) ? url.path : percent_decode(url.path);
  return contains(shown, path) && mentions(replace_all(shown, path, ""), "not-found");
}

std::optional<std::string> find_challenge(const html::Document& document, const PageFacts& facts,
                                          const PageContent& page) {
  if (facts.is_login_page) return std::string(kLoginPage);
  if (facts.is_wiki_page) return std::nullopt;
  if (page.text.size() > kLongestChallengeText) return std::nullopt;
  const html::Node& root = document.root();
  const std::string heading = facts.html_title + "\n" + std::string(before(page.text, "\n"));
  // Single sign-on asks for the address first.
  const auto is_login_field = [](const html::Node& node) {
    return node.is(html::Tag::Input) &&
           (node.attribute_has("type", "password") || node.attribute_has("type", "email"));
  };
  if (root.find_if(is_login_field) != nullptr && mentions(heading, "login-title"))
    return std::string(kLoginPage);

  static const html::Selectors elements(signs("element"));
  if (elements.find_in(root) != nullptr || mentions(facts.html_title, "phrase")) return "a browser check";
  return std::nullopt;
}

}  // namespace wikicrawl

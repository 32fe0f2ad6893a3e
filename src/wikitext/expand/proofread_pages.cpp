#include "wikitext/expand/proofread_pages.h"

#include <set>

#include "html/entities.h"
#include "wikitext/render/sanitizer.h"

namespace wikicrawl::wikitext {
namespace {

constexpr std::int64_t kLastPageNumber = 10'000;

/// Returns the id of one of Proofread Page's namespaces. The wiki's own name for the namespace is mostly
/// known only with its canonical one.
int proofread_namespace(const SiteConfig& site, std::string_view canonical_name, int usual_id) {
  return site.namespace_named(canonical_name).value_or(usual_id);
}

/// Returns the numbers of a list such as "1-5,8".
std::set<std::int64_t> numbers_in(std::string_view ranges) {
  std::set<std::int64_t> numbers;
  for (const std::string_view range : tokens(ranges.substr(0, 2000), ",")) {
    const auto first = parse_integer(trim(before(range, "-")));
    const auto last = contains(range, "-") ? parse_integer(trim(after(range, "-"))) : first;
    for (std::int64_t number = first.value_or(INT64_MAX);
         number <= std::min(last.value_or(0), kLastPageNumber); ++number)
      numbers.insert(number);
  }
  return numbers;
}

class PagesTag {
 public:
  PagesTag(Expander& expander, std::string_view attributes) : expander_(expander), attributes_(attributes) {}

  std::string expand(Frame& frame) const {
    if (attribute("from").empty() && attribute("to").empty() && attribute("include").empty()) {
      expander_.state.note(RenderProblem::Kind::Unanswered, "the table of contents of <pages>");
      return "";
    }
    const bool has_numbers =
        !attribute("include").empty() || parse_integer(attribute("from")) || parse_integer(attribute("to"));
    const std::vector<Title> titles = has_numbers ? numbered_pages() : listed_pages();
    if (titles.empty())
      expander_.state.note_failure(RenderProblem::Kind::MissingTemplate,
                                   "the pages of " + attribute("index"));
    std::string text;
    for (const Title& title : titles) {
      if (is_without_text(title)) continue;
      // A hyphen at the end of a page divides a word.
      text.ends_with('-') ? text.pop_back() : static_cast<void>(text.append(text.empty() ? "" : "&#32;"));
      const std::string part =
          expander_.expand_text(call_for(title, &title == &titles.front(), &title == &titles.back()), frame);
      const bool has_markup_at_start = !part.empty() && ByteSet("=:;#*")(part[0]);
      text.append(has_markup_at_start ? "\n" : "").append(part);
      if (text.size() > kMostBytes) break;  // The page's own limit refuses it.
    }
    return "<div class=\"prp-pages-output\">\n" + text + "\n</div>";
  }

 private:
  static constexpr std::size_t kMostBytes = 32 << 20;

  [[nodiscard]] std::string attribute(std::string_view name) const {
    return std::string(trim(html::decode_attribute(attribute_value(attributes_, name))));
  }

  [[nodiscard]] std::optional<Title> page_with_number(std::int64_t number) const {
    const std::string digits = std::to_string(number);
    const std::string prefix = attribute("index") + "/";
    auto title = site_.parse_title(prefix + site_.language.format_number(digits, false), page_namespace_);
    if (title && !site_.language.fact("digits").empty() && !expander_.pages.exists(*title, expander_.state))
      title = site_.parse_title(prefix + digits, page_namespace_);
    return title;
  }

  /// Finds a book's last page. Only the scan tells how many pages it has, so they are taken to end where many
  /// in a row are missing.
  [[nodiscard]] std::int64_t last_page_from(std::int64_t first) const {
    constexpr std::int64_t kLongestGap = 50;
    std::int64_t last = first;
    for (std::int64_t number = first; number <= std::min(last + kLongestGap, kLastPageNumber); ++number) {
      if (const auto title = page_with_number(number);
          title && expander_.pages.exists(*title, expander_.state))
        last = number;
    }
    return last;
  }

  /// Returns the pages of a file that has several.
  [[nodiscard]] std::vector<Title> numbered_pages() const {
    std::set<std::int64_t> numbers = numbers_in(attribute("include"));
    if (!attribute("from").empty() || !attribute("to").empty()) {
      const std::int64_t first =
          std::clamp<std::int64_t>(parse_integer(attribute("from")).value_or(1), 1, kLastPageNumber);
      const auto last = parse_integer(attribute("to"));
      numbers.merge(
          numbers_in(std::to_string(first) + "-" + std::to_string(last ? *last : last_page_from(first))));
    }
    for (const std::int64_t number : numbers_in(attribute("exclude"))) numbers.erase(number);
    const std::int64_t step = std::max<std::int64_t>(parse_integer(attribute("step")).value_or(1), 1);
    std::vector<Title> titles;
    for (const std::int64_t number : numbers) {
      if (auto title = (number - *numbers.begin()) % step == 0 ? page_with_number(number) : std::nullopt)
        titles.push_back(std::move(*title));
    }
    return titles;
  }

  /// Returns the pages of single images, which the index page links to in their order.
  [[nodiscard]] std::vector<Title> listed_pages() const {
    const auto index = site_.parse_title(attribute("index"), proofread_namespace(site_, "Index", 252));
    const PageCache::Page* page =
        index ? expander_.pages.read_through_redirects(*index, expander_.state) : nullptr;
    const auto first = site_.parse_title(attribute("from"), page_namespace_);
    const auto last = site_.parse_title(attribute("to"), page_namespace_);
    std::vector<Title> titles;
    for (std::string_view rest = page != nullptr ? after(page->source.text, "[[") : ""; !rest.empty();
         rest = after(rest, "[[")) {
      auto title = site_.parse_title(before(before(rest.substr(0, 1000), "]]"), "|"));
      if (!title || title->namespace_id != page_namespace_ ||
          (titles.empty() && first && !title->is_same_page(*first)))
        continue;
      titles.push_back(std::move(*title));
      if (last && titles.back().is_same_page(*last)) break;
    }
    return titles;
  }

  [[nodiscard]] bool is_without_text(const Title& title) const {
    const PageCache::Page* page = expander_.pages.read(title, expander_.state);
    return page != nullptr && page->source.text.starts_with(R"(<noinclude><pagequality level="0")");
  }

  [[nodiscard]] std::string call_for(const Title& title, bool is_first, bool is_last) const {
    const std::string name = site_.full_text(title);
    const std::string begin = is_first ? attribute("fromsection") : "";
    const std::string end = is_last ? attribute("tosection") : "";
    if (const std::string only = attribute("onlysection"); !only.empty())
      return "{{#lst:" + name + "|" + only + "}}";
    return begin.empty() && end.empty() ? "{{:" + name + "}}"
                                        : "{{#lst:" + name + "|" + begin + "|" + end + "}}";
  }

  Expander& expander_;
  std::string_view attributes_;
  const SiteConfig& site_ = expander_.state.site;
  const int page_namespace_ = proofread_namespace(site_, "Page", 250);
};

}  // namespace

std::string expand_pages_tag(Expander& expander, Frame& frame, std::string_view attributes) {
  return PagesTag(expander, attributes).expand(frame);
}

}  // namespace wikicrawl::wikitext

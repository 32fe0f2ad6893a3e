#include "importing/kiwix_page.h"

#include <cstring>

#include "engines/script_config.h"
#include "html/entities.h"

namespace wikicrawl {
namespace {

/// Removes the first span from `open` to `close`, and returns it.
std::string cut_out(std::string& html, std::size_t open, std::string_view close) {
  const std::size_t end = open == std::string::npos ? open : html.find(close, open);
  if (end == std::string::npos) return "";
  std::string span = html.substr(open, end + close.size() - open);
  html.erase(open, span.size());
  return span;
}

/// Removes the page's title, which Kiwix repeats at the top of the content.
void remove_title(std::string& html) {
  constexpr std::size_t kNearby = 1000;
  const std::size_t open = html.find("<h1");
  const std::string_view start = std::string_view(html).substr(std::min(open, html.size()), kNearby);
  if (contains(before(start, "</h1>"), "id=\"title_0\"") || contains(before(start, ">"), "article-header") ||
      contains(before(start, ">"), "pcs-edit-section-title"))
    cut_out(html, open, "</h1>");
}

/// Does what rfind() does, but many times as fast in a long text that lacks the mark.
std::size_t find_last(std::string_view text, std::string_view mark) {
  return memmem(text.begin(), text.size(), mark.begin(), mark.size()) != nullptr ? text.rfind(mark)
                                                                                 : std::string::npos;
}

/// Removes Kiwix's footer and returns it. Older files have no comments around it.
std::string cut_out_footer(std::string& html) {
  if (const std::size_t mark = find_last(html, "<!--htdig_noindex-->"); mark != std::string::npos)
    return cut_out(html, mark, "<!--/htdig_noindex-->");
  const std::size_t open = html.rfind("<div");
  const std::string_view last =
      open == std::string::npos ? "" : before(std::string_view(html).substr(open), "</div>");
  const bool is_footer = contains(last, "This article is issued from") ||
                         (contains(before(last, ">"), "clear:both") && contains(last, "oldid="));
  return is_footer ? cut_out(html, open, "</div>") : "";
}

std::string quoted_after(std::string_view text, std::string_view mark) {
  return html::decode_attribute(before(after(text, mark), "\""));
}

}  // namespace

KiwixPage::KiwixPage(std::string_view stored) : html(stored) {
  constexpr std::size_t kLongestRedirect = 2000;
  constexpr std::size_t kHead = 32 << 10;
  remove_title(html);
  const std::string footer = cut_out_footer(html);
  for (std::string_view rest = footer; contains(rest, "href=\""); rest = after(rest, "href=\"")) {
    const std::string link = quoted_after(rest, "href=\"");
    if (!contains(link, "oldid=")) {
      if (revision != 0 && licence.empty()) licence = link;
      continue;
    }
    wiki_url = Url::parse(link);
    revision = parse_integer(before(after(link, "oldid="), "&")).value_or(0);
  }
  const std::string_view head = stored.substr(0, kHead);
  if (auto canonical = Url::parse(quoted_after(head, "<link rel=\"canonical\" href=\"")))
    wiki_url = std::move(canonical);
  is_placeholder = contains(before(head, "<body"), "download_error_placeholder.css");
  if (contains(head, "\"wgPageName\"")) page_name = ScriptConfig(stored).string("wgPageName");
  if (stored.size() < kLongestRedirect && contains(stored, "http-equiv=\"refresh\"")) {
    const std::string content = quoted_after(after(stored, "http-equiv=\"refresh\""), "content=\"");
    redirect = trim(after(content, "="));
    if (redirect.size() > 2 && redirect.front() == '\'' && redirect.back() == '\'')
      redirect = redirect.substr(1, redirect.size() - 2);
  }
}

}  // namespace wikicrawl

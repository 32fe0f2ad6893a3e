#include "engines/mediawiki/layout.h"

#include "base/strings.h"
#include "text/unicode.h"
#include "url/percent.h"
#include "url/traps.h"

namespace wikicrawl::mediawiki {
namespace {

using View = PageAddress::View;

std::string escape_title(std::string_view title) {
  static constexpr ByteSet kUnchanged("-._~;@$!*(),/:", true);
  if (kUnchanged.span(title) == title.size()) return std::string(title);
  return percent_encode_all_but(replace_all(title, " ", "_"), ";@$!*(),/:");
}

std::optional<std::string> title_parameter(const Url& url) {
  for (QueryParameter& parameter : url.parameters()) {
    if (parameter.name == "title") return std::move(parameter.value);
  }
  return std::nullopt;
}

bool continues_list(std::string_view name) {
  return name == "pagefrom" || name == "subcatfrom" || name == "from";
}

View view_of(const Url& url) {
  View view = View::Page;
  for (const auto& [name, value] : url.parameters()) {
    if (name == "title" || name == "variant" || is_session_parameter(name) ||
        (name == "action" && value == "view"))
      continue;
    if (!continues_list(name)) return View::Other;
    view = View::NextMembers;
  }
  return view;
}

Url with_target(const Url& url, std::string_view path, std::optional<std::string> query) {
  return {url.scheme, url.host, url.port, std::string(path), std::move(query)};
}

}  // namespace

std::string normalise_title(std::string_view title) {
  std::string spaced;
  spaced.reserve(title.size());
  for (const char c : title) {
    if (c != ' ' && c != '_') {
      spaced += c;
    } else if (!spaced.empty() && spaced.back() != ' ') {
      spaced += ' ';
    }
  }
  if (spaced.ends_with(' ')) spaced.pop_back();
  if (all_ascii(spaced)) return spaced;
  return to_nfc(spaced);
}

std::optional<WikiLayout> layout_from_example(const Url& url, std::string_view title) {
  if (const auto parameter = title_parameter(url); parameter && normalise_title(*parameter) == title) {
    return WikiLayout{with_target(url, url.path, "title="), url.path};
  }
  for (std::size_t slash = url.path.find('/'); slash != std::string::npos;
       slash = url.path.find('/', slash + 1)) {
    if (normalise_title(percent_decode(url.path.substr(slash + 1))) == title) {
      return WikiLayout{with_target(url, url.path.substr(0, slash + 1), std::nullopt), ""};
    }
  }
  return std::nullopt;
}

std::optional<WikiLayout> guess_layout(const Url& url) {
  if (const auto title = title_parameter(url); title && url.path.ends_with(".php")) {
    return layout_from_example(url, normalise_title(*title));
  }
  for (const std::string_view marker : {"/index.php/", "/wiki/", "/title/"}) {
    if (const std::size_t at = url.path.find(marker); at != std::string::npos) {
      return WikiLayout{with_target(url, url.path.substr(0, at + marker.size()), std::nullopt), ""};
    }
  }
  return std::nullopt;
}

std::optional<PageAddress> address_of(const WikiLayout& layout, const Url& url) {
  const auto& [base, script] = layout;
  if (url.host != base.host || url.port != base.port) return std::nullopt;
  const bool is_script = script.empty() ? url.path.ends_with("/index.php") : url.path == script;
  const bool under_base = !base.query && url.path.starts_with(base.path);

  std::optional<std::string> title;
  if (is_script || under_base || url.path == base.path) title = title_parameter(url);
  if (!title && !script.empty() && url.path.starts_with(script) && url.path[script.size()] == '/') {
    title = percent_decode(url.path.substr(script.size() + 1));
  }
  if (!title && under_base) title = percent_decode(std::string_view(url.path).substr(base.path.size()));
  if (!title && !(is_script && url.query)) return std::nullopt;

  PageAddress address{normalise_title(title.value_or("")), view_of(url)};
  if (address.title.empty() && address.view == View::Page) return std::nullopt;
  if (address.view == View::NextMembers && !contains(address.title, ":")) address.view = View::Other;
  return address;
}

std::string title_of_plain_link(const WikiLayout& layout, std::string_view href) {
  static constexpr ByteSet kPlain("-._~;@$!*(),:%", true);
  const auto& [base, script] = layout;
  if (base.query || base.path.size() < 2 || base.path[1] == '/' || !href.starts_with(base.path) ||
      (!script.empty() && href.starts_with(script)))
    return "";
  const std::string_view name = before(href.substr(base.path.size()), "#");
  if (kPlain.span(name) < name.size()) return "";
  const std::string decoded = percent_decode(name);
  return decoded == "." || decoded == ".." ? "" : normalise_title(decoded);
}

std::string url_of(const WikiLayout& layout, std::string_view title) {
  return layout.base.str().append(escape_title(title));
}

std::string canonical_url(const WikiLayout& layout, const Url& url, const PageAddress& address) {
  if (address.view == View::Page) return url_of(layout, address.title);
  Url same = without_session(url.normalised());
  same.scheme = layout.base.scheme;
  return same.str();
}

}  // namespace wikicrawl::mediawiki

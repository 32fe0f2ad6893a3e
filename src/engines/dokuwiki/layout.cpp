#include "engines/dokuwiki/layout.h"

#include "base/strings.h"
#include "text/unicode.h"
#include "url/percent.h"
#include "url/traps.h"

namespace wikicrawl::dokuwiki {
namespace {

using View = PageAddress::View;

std::string_view folder_of(const WikiLayout& layout) {
  return std::string_view(layout.script).substr(0, layout.script.size() - kScript.size());
}

/// `name` is relative to the wiki's folder.
bool is_program_file(std::string_view name) {
  constexpr std::array kFolders{"lib/", "_media/", "_detail/", "_export/"};
  return std::ranges::any_of(kFolders, [&](const char* folder) { return name.starts_with(folder); }) ||
         name == "feed.php" || name == "install.php";
}

/// What is left of an id whatever the wiki does to case, accents and punctuation.
std::string letters_of(std::string_view id) {
  const std::string folded = without_marks(fold_case(id));
  std::string letters;
  for (std::size_t at = 0; at < folded.size();) {
    const char32_t c = next_code_point(folded, at);
    if (is_letter(c) || (c >= '0' && c <= '9')) append_code_point(letters, c);
  }
  return letters;
}

}  // namespace

std::optional<WikiLayout> layout_from_example(const Url& example, const std::string& folder) {
  if (!folder.ends_with('/') || !example.path.starts_with(folder) || example.path == folder)
    return std::nullopt;
  WikiLayout layout{{example.scheme, example.host, example.port, folder}, folder + std::string(kScript)};
  if (example.path == layout.script) {
    layout.base.path = layout.script;
    layout.base.query = "id=";
  } else if (example.path.starts_with(layout.script + "/")) {
    layout.base.path = layout.script + "/";
  }
  return layout;
}

std::optional<WikiLayout> guess_layout(const Url& url) {
  const std::size_t at = url.path.find("/" + std::string(kScript));
  return at == std::string::npos ? std::nullopt : layout_from_example(url, url.path.substr(0, at + 1));
}

std::optional<PageAddress> address_of(const WikiLayout& layout, const Url& url) {
  const std::string_view folder = folder_of(layout);
  if (url.host != layout.base.host || url.port != layout.base.port || !url.path.starts_with(folder))
    return std::nullopt;
  const std::string_view name = std::string_view(url.path).substr(folder.size());
  if (is_program_file(name)) return PageAddress{"", View::Other};

  PageAddress address;
  if (before(name, "/") == kScript) {
    address.title = percent_decode(after(name, "/"));
  } else if (!name.empty() && name != "index.php") {
    if (layout.base.path != folder) return std::nullopt;
    address.title = percent_decode(name);
  }
  for (auto& [key, value] : url.parameters()) {
    if (key == "id") {
      address.title = std::move(value);
    } else if (!is_session_parameter(key) && (key != "do" || (!value.empty() && value != "show"))) {
      address.view = View::Other;
    }
  }
  if (address.title.empty() && address.view == View::Page) return std::nullopt;
  return address;
}

std::string url_of(const WikiLayout& layout, std::string_view id) {
  return layout.base.str() + percent_encode_all_but(id, ":;/");
}

std::string url_of_script(const WikiLayout& layout, std::string_view target) {
  return layout.base.origin().append(folder_of(layout)).append(target);
}

std::string clean_id(std::string_view typed) {
  Strings parts;
  for (const std::string_view part : tokens(typed, ":;"))
    parts.push_back(replace_all(lower_case(part, ""), " ", "_"));
  return join(parts, ":");
}

bool is_same_id(std::string_view asked, std::string_view given) {
  // A namespace stands for its start page.
  const bool is_namespace = asked.ends_with(':') || asked.ends_with('/');
  return is_namespace ? letters_of(given).starts_with(letters_of(asked))
                      : letters_of(asked) == letters_of(given);
}

}  // namespace wikicrawl::dokuwiki

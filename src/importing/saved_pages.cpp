#include "importing/saved_pages.h"

#include <fstream>

#include "engines/page_metadata.h"
#include "engines/script_config.h"
#include "html/encoding.h"
#include "url/percent.h"

namespace wikicrawl {

bool is_saved_page(const std::filesystem::path& file) {
  const std::string extension = ascii_lower(file.extension().string());
  if (file.filename().string().starts_with('.') || extension == ".orig") return false;
  if (extension == ".html" || extension == ".htm" || extension == ".xhtml") return true;
  std::string start(1024, '\0');
  std::ifstream(file).read(start.data(), std::ssize(start));
  start = ascii_lower(start);
  const std::string_view first = trim(std::string_view(start).substr(start.starts_with("\uFEFF") ? 3 : 0));
  return first.starts_with('<') && (contains(first, "<!doctype html") || contains(first, "<html"));
}

bool is_named_like_site(std::string_view name) {
  const std::string_view host = before(name, ":");
  const std::string_view ending = host.substr(host.rfind('.') + 1);
  const bool is_address =
      ByteSet("0123456789.").span(host) == host.size() && std::ranges::count(host, '.') == 3;
  const bool is_domain = contains(host, ".") && ending.size() > 1 && std::ranges::all_of(ending, is_alpha) &&
                         host == ascii_lower(host);
  return (is_address || is_domain || host == "localhost") && !contains(name, " ") &&
         Url::parse("http://" + std::string(name));
}

SavedAddress::SavedAddress(std::string_view html) {
  constexpr std::size_t kHead = 64 << 10;
  const std::string head = html::to_utf8_html(std::string(html.substr(0, kHead)), "");
  const html::Document document(head);
  const PageMetadata metadata(document.root(), "");
  const auto parse = [](std::string_view address) {
    return Url::parse(address.starts_with("//") ? "https:" + std::string(address) : std::string(address));
  };
  own = parse(trim(before(after(before(after(head, "<!-- saved from url=("), "-->"), ")"), " ")));
  for (const std::string& address :
       {metadata.link("canonical"), metadata.link("dc:isVersionOf"), metadata.meta("og:url")}) {
    if (!own) own = parse(address);
  }
  on_site = own ? own : parse(metadata.link("EditURI"));
  page_name = ScriptConfig(head).string("wgPageName");
  is_wiki_page = !page_name.empty() || contains(metadata.meta("generator"), "Wiki");
}

std::string reference_to(std::string_view path, const SavedAddress& address) {
  const std::string_view name = path.substr(before(path, "?").rfind('/') + 1);
  if (name == "index.html" || name.starts_with("index.html?")) {
    const std::string_view query = name.substr(before(name, "?").size());
    return "./" + percent_encode(path.substr(0, path.size() - name.size()), "%#") +
           percent_encode(query.substr(0, query.rfind(".html")), "#");
  }
  // --adjust-extension adds that to a name.
  if (path.ends_with(".html") && !address.page_name.ends_with(".html") &&
      (address.is_wiki_page || contains(name, "?") || name.ends_with(".php.html")))
    path.remove_suffix(std::string_view(".html").size());
  return "./" + percent_encode(path, contains(address.page_name, "?") ? "#?" : "#");
}

}  // namespace wikicrawl

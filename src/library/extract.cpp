#include "wikicrawl/extract.h"

#include "base/error.h"
#include "base/files.h"
#include "extract/extractor.h"
#include "http/message.h"

namespace wikicrawl {

Extraction extract(std::string_view html, std::string_view url) {
  ParsedPage parsed = parse_page(std::string(html), "", require_url(url, "url"), "wikicrawl");
  return {to_public(parsed.article), urls_of(parsed.links), std::move(parsed.article.entries)};
}

Extraction extract_file(const std::string& path, std::string_view url) {
  require_url(url, "url");
  const std::string bytes = read_file(path);
  if (!is_gzip(bytes)) return extract(bytes, url);
  const Inflated page = inflate(bytes, kMaxBodyBytes);
  if (page.status != Inflated::Status::Ok)
    fail_input(fmt::format("{} is a gzip file that is truncated, damaged or over {} MiB", path,
                           kMaxBodyBytes >> 20U),
               "Save the page again.");
  return extract(page.bytes, url);
}

}  // namespace wikicrawl

#include "exporting/warc_export.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "base/log.h"
#include "base/sorter.h"
#include "base/version.h"
#include "engines/wikis.h"
#include "model/raw_page_key.h"
#include "store/record_format.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

/// Makes a record's id from its content, so that the same corpus gives the same records.
std::string record_id(std::string_view content) {
  std::string hex;
  for (const char byte : digest(content)) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return fmt::format("<urn:uuid:{}-{}-8{}-8{}-{}>", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20));
}

std::string record(std::string_view type, std::int64_t time, const std::string& fields,
                   const std::string& block) {
  return fmt::format(
      "WARC/1.1\r\nWARC-Type: {}\r\nWARC-Record-ID: {}\r\nWARC-Date: {}\r\n{}WARC-Block-Digest: "
      "sha1:{}\r\nContent-Length: {}\r\n\r\n{}\r\n\r\n",
      type, record_id(fields + block), iso_time(time), fields, sha1_base32(block), block.size(), block);
}

/// Returns the body as a response, which is all that readers of WARC take for a page.
Response as_response(PageBody body) {
  if (auto* response = std::get_if<Response>(&body)) return std::move(*response);
  Response response{.status = 200,
                    .headers = {{"content-type", std::string(content_type_of(body))}},
                    .body = std::move(bytes_of(body))};
  if (const auto* html = std::get_if<Html>(&body); html != nullptr && !html->licence.empty())
    response.headers.push_back({"link", "<" + html->licence + ">; rel=\"license\""});
  return response;
}

std::string http_message(const Response& response) {
  std::string message = fmt::format("HTTP/1.1 {} OK\r\n", response.status);
  for (const auto& [name, value] : response.headers) {
    // The stored body is already de-chunked.
    if (name != "transfer-encoding" && name != "content-length")
      message += printable(name + ": " + value) + "\r\n";
  }
  return message + fmt::format("content-length: {}\r\n\r\n", response.body.size()) + response.body;
}

/// Returns the headers that describe a wiki, for a page that does not do so itself.
std::string wiki_fields(const Wiki& wiki, const std::string& language) {
  Strings namespaces;
  for (const auto& [name, id] : wiki.own_namespaces)
    namespaces.push_back(fmt::format("{}={}", id, percent_encode_all_but(name, "")));
  return fmt::format(
      "Wikicrawl-Language: {}\r\nWikicrawl-Dictionary: {}\r\nWikicrawl-Capitals: {}\r\nWikicrawl-Site-Name: "
      "{}\r\nWikicrawl-Namespaces: {}\r\nWikicrawl-Licence: {}\r\n",
      language.empty() ? "und" : printable(language), wiki.is_wiktionary, wiki.capitalises_titles,
      percent_encode_all_but(wiki.site_name, ""), join(namespaces, ","),
      percent_encode_all_but(wiki.licence, ""));
}

/// Writes a template or a module as metadata, which other programs do not take for a page.
std::string raw_page_record(const Wiki& wiki, const RawPage& page) {
  std::string fields =
      fmt::format("WARC-Target-URI: {}\r\nContent-Type: text/x-wiki\r\nWikicrawl-Revision: {}\r\n",
                  engine_of(wiki).page_url(wiki, page.title), page.revision);
  if (!page.redirect.empty())
    fields += fmt::format("Wikicrawl-Redirect: {}\r\n", percent_encode_all_but(page.redirect, ""));
  return record("metadata", page.time, fields + wiki_fields(wiki, wiki.language), page.text);
}

}  // namespace

std::uint64_t export_warc(const Snapshot& snapshot, bool compressed, Output& output) {
  const auto write = [&](const std::string& bytes) {
    output.write(compressed ? gzip_compress(bytes) : bytes);
  };
  write(record("warcinfo", SystemClock().unix_time(), "Content-Type: application/warc-fields\r\n",
               fmt::format("software: wikicrawl/{}\r\nformat: WARC File Format 1.1\r\n", version())));
  std::uint64_t pages = 0;
  const Wikis wikis = snapshot.crawl().wikis;
  snapshot.for_each_page([&](const PageHead& head) {
    Original original = unpack_original(snapshot.page_part(head.id, PagePart::Original));
    if (original.is_lost()) return log::warn("{} is left out, as its response was lost to damage", head.url);
    const Response response = as_response(std::move(original.body));
    std::string fields = fmt::format(
        "WARC-Target-URI: {}\r\nContent-Type: application/http; msgtype=response\r\nWARC-Payload-Digest: "
        "sha1:{}\r\n",
        original.url, sha1_base32(response.body));
    if (head.revision) fields += fmt::format("Wikicrawl-Revision: {}\r\n", *head.revision);
    if (original.ids.page_id > 0) fields += fmt::format("Wikicrawl-Page-Id: {}\r\n", original.ids.page_id);
    if (!original.ids.wikidata_id.empty())
      fields += fmt::format("Wikicrawl-Wikidata-Id: {}\r\n", original.ids.wikidata_id);
    if (const auto match = is_from_wikitext(head.source) || head.source == Provenance::Zim
                               ? find_wiki(wikis, require_url(original.url))
                               : std::nullopt) {
      fields += wiki_fields(*match->wiki, head.lang);
    }
    write(record("response", head.fetched_at.value_or(0), fields, http_message(response)));
    ++pages;
  });
  for (const Wiki& wiki : wikis) {
    if (!snapshot.filter().shows_url(wiki.layout.base.str())) continue;
    snapshot.scan_raw_pages(raw_page_prefix(wiki), [&](std::string_view /*key*/, std::string_view packed) {
      write(raw_page_record(wiki, unpack_raw_page(packed)));
    });
  }
  // The store keeps only a redirect's target, so its response is synthesised.
  Sorter aliases;
  snapshot.for_each_in_state(UrlState::Redirect, [&](const UrlRecord& alias) {
    if (snapshot.filter().shows({.id = alias.target, .url = alias.url, .outside = alias.is_outside()}))
      aliases.add(alias.url, number_key(alias.id));
  });
  aliases.for_each([&](std::string_view /*url*/, std::string_view id) {
    const UrlRecord alias = snapshot.url(read_number(id));
    std::string fields =
        fmt::format("WARC-Target-URI: {}\r\nContent-Type: application/http; msgtype=response\r\n", alias.url);
    if (alias.unconfirmed_reason == MissingReason::None) fields += "Wikicrawl-Redirect: wiki\r\n";
    if (alias.revision != 0) fields += fmt::format("Wikicrawl-Revision: {}\r\n", alias.revision);
    write(record("response", alias.answered_at, fields,
                 fmt::format("HTTP/1.1 301 Moved Permanently\r\nlocation: {}\r\ncontent-length: 0\r\n\r\n",
                             snapshot.url(alias.target).url)));
  });
  return pages;
}

}  // namespace wikicrawl

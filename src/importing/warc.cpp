#include <charconv>

#include "base/error.h"
#include "importing/formats.h"
#include "text/languages.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::size_t kMaxHeaderBytes = 1 << 20;

/// Parses a WARC or HTTP status line and its headers, and leaves the body in `rest`.
Response take_head(std::string_view& rest) {
  Response head;
  head.status = static_cast<int>(parse_integer(after(before(rest, "\n"), " ").substr(0, 3)).value_or(0));
  for (rest = after(rest, "\n"); !rest.empty();) {
    const std::string_view line = trim(before(rest, "\n"));
    rest = after(rest, "\n");
    if (line.empty()) break;
    head.headers.push_back({ascii_lower(trim(before(line, ":"))), std::string(trim(after(line, ":")))});
  }
  return head;
}

/// Decodes a chunked body; nothing if it is cut. A body without chunks is returned as it is, because some
/// archivers decode it but keep the Transfer-Encoding header.
std::optional<std::string> joined_chunks(std::string_view body) {
  std::string joined;
  for (std::string_view rest = body;;) {
    const std::string_view line = trim(before(before(rest.substr(0, 200), "\n"), ";"));
    std::size_t size = 0;
    if (line.empty() || std::from_chars(line.begin(), line.end(), size, 16).ptr != line.end()) {
      return rest.size() == body.size() ? std::optional<std::string>(body) : std::nullopt;
    }
    if (size == 0) return joined;
    rest = after(rest, "\n");
    if (size > rest.size()) return std::nullopt;
    joined += rest.substr(0, size);
    rest = after(rest.substr(size), "\n");
  }
}

/// Removes the angle brackets that wget writes around a URL.
std::string bare_uri(std::string_view uri) {
  return std::string(uri.starts_with('<') ? before(uri.substr(1), ">") : uri);
}

/// Reads the wiki from the headers that `export warc` gives wikitext.
std::optional<Wiki> wiki_in(const Response& warc, const Url& url) {
  const auto layout = warc.header("wikicrawl-language").empty() ? std::nullopt : mediawiki::guess_layout(url);
  if (!layout) return std::nullopt;
  Wiki wiki{*layout, normalise_language_tag(warc.header("wikicrawl-language")),
            printable(percent_decode(warc.header("wikicrawl-site-name")))};
  wiki.licence = printable(percent_decode(warc.header("wikicrawl-licence")));
  wiki.is_wiktionary = warc.header("wikicrawl-dictionary") == "true";
  wiki.capitalises_titles = warc.header("wikicrawl-capitals") == "true";
  for (const std::string_view space : tokens(warc.header("wikicrawl-namespaces"), ","))
    wiki.own_namespaces.push_back({printable(percent_decode(after(space, "="))),
                                   static_cast<int>(parse_integer(before(space, "=")).value_or(0))});
  return wiki;
}

class Warc final : public ImportFormat {
 public:
  explicit Warc(ByteBuffer& input) : input_(input) {}

  [[nodiscard]] Provenance source() const override { return Provenance::Warc; }

  std::optional<std::string> next_record() override {
    while (input_.want(1) && is_space(input_.view()[0])) input_.take(1);
    if (!input_.want(1)) return std::nullopt;
    const std::size_t blank = input_.find("\r\n\r\n", kMaxHeaderBytes);
    if (blank == kNone || !input_.view().starts_with("WARC/"))
      fail_input("a record's header is cut or damaged");
    std::string record(input_.view().substr(0, blank + 4));
    std::string_view header = record;
    const auto length = parse_integer(take_head(header).header("content-length"));
    if (!length || *length < 0) fail_input("a record has no Content-Length");
    input_.take(record.size());

    // A larger body cannot be a page, so only its WARC headers are kept.
    const bool is_kept = static_cast<std::uint64_t>(*length) <= kMaxRecordBytes;
    for (auto left = static_cast<std::size_t>(*length); left > 0;) {
      if (!input_.want(1)) fail_input("it ends within a record");
      const std::string_view piece = input_.view().substr(0, left);
      if (is_kept) record += piece;
      left -= piece.size();
      input_.take(piece.size());
    }
    return record;
  }

  [[nodiscard]] std::optional<ImportedPage> parse(std::string record) const override {
    std::string_view rest = record;
    const Response warc = take_head(rest);
    const std::string_view type = warc.header("warc-type");
    const auto url = Url::parse(bare_uri(warc.header("warc-target-uri")));
    const bool is_raw = type == "metadata" && warc.header("content-type") == kWikitextType;
    if (!url || (type != "response" && type != "revisit" && type != "resource" && !is_raw))
      return std::nullopt;

    ImportedPage page{.redirect = percent_decode(warc.header("wikicrawl-redirect")), .is_raw = is_raw};
    page.url = url->normalised().str();
    page.time = parse_iso_time(warc.header("warc-date")).value_or(0);
    page.revision = parse_integer(warc.header("wikicrawl-revision")).value_or(0);
    page.ids.overlay({parse_integer(warc.header("wikicrawl-page-id")).value_or(0),
                      std::string(warc.header("wikicrawl-wikidata-id"))});
    page.is_wikis_redirect = warc.header("wikicrawl-redirect") == "wiki";
    page.payload_digest = warc.header("warc-payload-digest");
    page.wiki = wiki_in(warc, *url);
    if (type == "revisit") {
      const int status = page.body.emplace<Response>(take_head(rest)).status;
      const std::string earlier = bare_uri(warc.header("warc-refers-to-target-uri"));
      if (status == 0 || status == 200 || status == 304) page.same_as = earlier.empty() ? page.url : earlier;
      return page;
    }
    Response response =
        type == "response"
            ? take_head(rest)
            : Response{
                  0, FetchError::None, "", 200, {{"content-type", std::string(warc.header("content-type"))}}};
    const bool chunked = contains(ascii_lower(response.header("transfer-encoding")), "chunked");
    std::optional<std::string> body = chunked ? joined_chunks(rest) : std::string(rest);
    // Some archivers decompress the body but keep Content-Encoding and the original Content-Length.
    const bool unpacked = body && response.is_compressed() && trim(*body).starts_with('<');
    const auto announced = parse_integer(response.header("content-length")).value_or(0);
    page.is_unreadable = !body || !warc.header("warc-truncated").empty() ||
                         (!chunked && !unpacked && std::ssize(*body) < announced);
    if (unpacked)
      std::erase_if(response.headers, [](const Header& header) { return header.name == "content-encoding"; });
    response.body = std::move(body).value_or("");
    page.body = response.header("content-type") == kWikitextType
                    ? PageBody(Wikitext{std::move(response.body)})
                    : std::move(response);
    return page;
  }

 private:
  ByteBuffer& input_;
};

}  // namespace

std::unique_ptr<ImportFormat> warc_format(ByteBuffer& input) { return std::make_unique<Warc>(input); }

}  // namespace wikicrawl

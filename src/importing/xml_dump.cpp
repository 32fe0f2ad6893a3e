#include "base/error.h"
#include "engines/mediawiki/wiktionary.h"
#include "engines/wikis.h"
#include "importing/dump_parser.h"
#include "importing/formats.h"
#include "ingest/document.h"
#include "model/rate_group.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// The target of a redirect, from its wikitext: old schemas do not give it. Each language has its own word
/// after the #, so any word counts on a page that the dump marks as a redirect.
std::string redirect_in(std::string_view text, bool is_marked) {
  text = trim(text);
  if (!text.starts_with('#') || !contains(text.substr(0, 80), "[[")) return "";
  const std::string word = fold_case(trim(before(before(text.substr(1), "[["), ":")));
  if (!is_marked && word != "redirect" && word != "weiterleitung") return "";
  return std::string(before(before(after(text, "[["), "]]"), "|"));
}

/// A record is these fields in this order, joined by NUL, which XML cannot contain.
/// It is empty for a page without text.
struct DumpRecord {
  std::string_view other_site;  ///< Its main page, if the page is not of the first header's wiki.
  std::string_view title;
  std::string_view redirect;
  std::string_view revision;
  std::string_view timestamp;
  std::string_view text;
  std::string_view model;

  [[nodiscard]] std::string encode() const {
    return fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}{0}{6}{0}{7}", '\0', other_site, title, redirect, revision,
                       timestamp, text, model);
  }

  static DumpRecord decode(std::string_view record) {
    const std::vector<std::string_view> fields = split(record, '\0');
    return {fields.at(0), fields.at(1), fields.at(2), fields.at(3), fields.at(4), fields.at(5), fields.at(6)};
  }
};

class XmlDump final : public ImportFormat {
 public:
  explicit XmlDump(ByteBuffer& input) : parser_(input) { read_header(parser_.first_header()); }

  [[nodiscard]] Provenance source() const override { return Provenance::Dump; }

  std::optional<std::string> next_record() override {
    const std::optional<DumpPage> page = parser_.next_page();
    if (!page) return std::nullopt;
    if (const std::string site = other_site(*page); !site.empty()) return DumpRecord{site}.encode();
    const DumpRevision& revision = page->revision;
    if (!revision.text) return "";
    if (revision.announced_bytes > 0 && revision.text->empty())
      fail("it is a stub dump, without the pages' text. Import the pages-articles dump instead");
    std::string redirect = page->redirect.value_or("");
    if (redirect.empty()) redirect = redirect_in(*revision.text, page->redirect.has_value());
    return DumpRecord{
        "", page->title, redirect, revision.id, revision.timestamp, *revision.text, revision.model}
        .encode();
  }

  [[nodiscard]] std::optional<ImportedPage> parse(std::string record) const override {
    if (record.empty()) return std::nullopt;
    const DumpRecord fields = DumpRecord::decode(record);
    if (!fields.other_site.empty()) return ImportedPage{std::string(fields.other_site)};
    ImportedPage page;
    page.title = mediawiki::normalise_title(fields.title);
    page.redirect = fields.redirect;
    page.is_raw = !fields.model.empty() && fields.model != "wikitext";
    page.revision = parse_integer(trim(fields.revision)).value_or(0);
    page.time = parse_iso_time(trim(fields.timestamp)).value_or(0);
    page.response = {0,
                     FetchError::None,
                     "",
                     200,
                     {{"content-type", std::string(kWikitextType)}},
                     std::string(fields.text)};
    return page.title.empty() ? std::nullopt : std::optional(std::move(page));
  }

 private:
  void read_header(const DumpHeader& header) {
    wiki.emplace().language = normalise_language_tag(header.language);
    wiki->site_name = header.site_name;
    wiki->capitalises_titles = trim(header.title_case) == "first-letter";
    for (const NamespaceName& space : header.namespaces) {
      if (space.id != 0) mediawiki::learn_namespace(*wiki, space);
    }
    auto base = Url::parse(header.base_url);
    wiki->is_wiktionary = is_wiktionary(base ? base->host : "", header.site_name, header.database);
    if (!base) return;
    if (rate_group_of(*base) == "Wikimedia") base->scheme = "https";  // Its older dumps still say http.
    wiki->layout = mediawiki::guess_layout(*base).value_or(WikiLayout{base->resolve(".").value(), ""});
    main_page_url = canonical_url({*wiki}, *base);
  }

  /// In concatenated dumps, the main page of a wiki other than the first. Otherwise empty.
  [[nodiscard]] std::string other_site(const DumpPage& page) const {
    if (page.base_url == parser_.first_header().base_url) return "";
    const std::string& host = wiki->layout.base.host;
    const auto base = Url::parse(page.base_url);
    return base && !host.empty() && base->host != host ? base->str() : "";
  }

  DumpParser parser_;
};

}  // namespace

std::unique_ptr<ImportFormat> xml_dump_format(ByteBuffer& input) { return std::make_unique<XmlDump>(input); }

}  // namespace wikicrawl

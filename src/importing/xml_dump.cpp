#include "base/error.h"
#include "engines/mediawiki/wiktionary.h"
#include "engines/wikis.h"
#include "importing/dump_parser.h"
#include "importing/formats.h"
#include "model/licence.h"
#include "model/rate_group.h"
#include "text/languages.h"
#include "wikitext/language.h"

namespace wikicrawl {
namespace {

/// A record is a page's fields in this order, joined by NUL, which XML cannot contain.
enum Field : std::uint8_t {
  kOtherSite,
  kTitle,
  kNamespace,
  kRedirect,
  kRevision,
  kTimestamp,
  kModel,
  kLacksText,
  kRevisionsWithoutText,
  kId,
  kText
};

class XmlDump final : public ImportFormat {
 public:
  explicit XmlDump(ByteBuffer& input) : parser_(input) { read_header(parser_.first_header()); }

  [[nodiscard]] Provenance source() const override { return Provenance::Dump; }

  std::optional<std::string> next_record() override {
    const std::optional<DumpPage> page = parser_.next_page();
    if (!page) return std::nullopt;
    const DumpRevision& revision = page->revision;
    if (!revision.text) return "";
    if (revision.lacks_text() && revision.is_stub)
      fail_input("it is a stub dump, without the pages' text", "Import the pages-articles dump instead");
    std::string redirect = page->redirect.value_or("");
    if (redirect.empty())
      redirect =
          mediawiki::redirect_in(*revision.text, page->redirect || starts_with_redirect_word(*revision.text));
    return fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}{0}{6}{0}{7}{0}{8:d}{0}{9}{0}{10}{0}{11}", '\0',
                       other_site(*page), page->title, page->namespace_id, redirect, revision.id,
                       revision.timestamp, revision.model, revision.lacks_text(),
                       page->revisions_without_text, page->id, *revision.text);
  }

  [[nodiscard]] std::optional<ImportedPage> parse(std::string record) const override {
    if (record.empty()) return std::nullopt;
    const std::vector<std::string_view> fields = split(record, '\0');
    if (!fields.at(kOtherSite).empty()) return ImportedPage{std::string(fields[kOtherSite])};
    ImportedPage page;
    page.title = mediawiki::normalise_title(fields.at(kTitle));
    page.namespace_id = static_cast<int>(parse_integer(trim(fields.at(kNamespace))).value_or(0));
    page.redirect = fields.at(kRedirect);
    page.is_raw = !fields.at(kModel).empty() && fields[kModel] != "wikitext";
    page.revision = parse_integer(trim(fields.at(kRevision))).value_or(0);
    page.time = parse_iso_time(trim(fields.at(kTimestamp))).value_or(0);
    page.revisions_without_text =
        static_cast<std::uint64_t>(parse_integer(fields.at(kRevisionsWithoutText)).value_or(0));
    page.ids.overlay({parse_integer(trim(fields.at(kId))).value_or(0)});
    page.body = Wikitext{std::string(fields.at(kText))};
    page.is_unreadable = fields[kLacksText] == "1";
    return page.title.empty() ? std::nullopt : std::optional(std::move(page));
  }

 private:
  void read_header(const DumpHeader& header) {
    wiki.emplace().language = normalise_language_tag(header.language);
    wiki->site_name = header.site_name;
    wiki->capitalises_titles = trim(header.title_case) == "first-letter";
    for (const NamespaceSettings& space : header.namespaces) {
      if (space.id != 0) mediawiki::learn_namespace(*wiki, {space.name, space.id});
    }
    if (!header.namespaces.empty()) settings.source = WikiSettings::Source::DumpHeader;
    settings.overlay({.database = printable(trim(header.database)), .namespaces = header.namespaces});
    auto base = Url::parse(header.base_url);
    wiki->is_wiktionary = is_wiktionary(base ? base->host : "", header.site_name, header.database);
    if (!base) return;
    wiki->licence = usual_licence(base->host);
    if (rate_group_of(*base) == "Wikimedia") base->scheme = "https";  // Its older dumps still say http.
    wiki->layout = mediawiki::guess_layout(*base).value_or(WikiLayout{base->resolve(".").value(), ""});
    main_page_url = canonical_url({*wiki}, *base);
  }

  /// Returns whether the text starts with the wiki's word for a redirect, such as #REDIRECTION.
  [[nodiscard]] bool starts_with_redirect_word(std::string_view text) const {
    const std::string_view start = trim(text).substr(0, 80);
    return start.starts_with('#') && wikitext::Language::of(wiki->language)
                                             .magic_words()
                                             .find(trim(before(before(start, "[["), ":"))) == "redirect";
  }

  /// Returns the main page of a wiki other than the first, in concatenated dumps. Otherwise empty.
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

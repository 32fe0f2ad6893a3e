#include <pugixml.hpp>

#include "base/error.h"
#include "engines/mediawiki/wiktionary.h"
#include "engines/wikis.h"
#include "importing/formats.h"
#include "ingest/document.h"
#include "model/rate_group.h"
#include "text/languages.h"
#include "text/unicode.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  return before(after(text, open), close);
}

std::int64_t id_of(std::string_view revision) {
  return parse_integer(trim(between(before(revision, "<contributor"), "<id>", "</id>"))).value_or(0);
}

bool is_newer(std::string_view revision, std::string_view than) {
  const auto age = [](std::string_view xml) {
    return std::pair(between(xml, "<timestamp>", "<"), id_of(xml));
  };
  return age(revision) >= age(than);
}

/// Old schemas have no element for it, and each language has its own word after the #.
std::string redirect_in(std::string_view text, bool is_marked) {
  text = trim(text);
  if (!text.starts_with('#') || !contains(text.substr(0, 80), "[[")) return "";
  const std::string word = fold_case(trim(before(before(text.substr(1), "[["), ":")));
  return is_marked || word == "redirect" || word == "weiterleitung"
             ? std::string(before(between(text, "[[", "]]"), "|"))
             : "";
}

class XmlDump final : public ImportFormat {
 public:
  explicit XmlDump(ByteBuffer& input) : input_(input) {
    const std::size_t root = input_.find("<mediawiki", kMaxRecordBytes);
    if (root == kNone) fail("it has no <mediawiki> element");
    input_.take(root);
    const std::size_t end = input_.find("<page>", 1 << 20);
    const std::string_view header = input_.view().substr(0, end);
    wiki.emplace().language = normalise_language_tag(between(before(header, ">"), "xml:lang=\"", "\""));
    if (contains(header, "</siteinfo>"))
      read_site_info("<siteinfo>" + std::string(between(header, "<siteinfo>", "</siteinfo>")) +
                     "</siteinfo>");
  }

  [[nodiscard]] Provenance source() const override { return Provenance::Dump; }

  /// A page with its newest revision alone, so that a full history takes no more memory than one.
  std::optional<std::string> next_record() override {
    const std::size_t start = input_.find("<page>", kMaxRecordBytes);
    const std::string_view rest = pass_headers(input_.view().substr(0, start));
    if (start == kNone) {
      if (rest != "</mediawiki>") fail("it ends before </mediawiki>, or within a page's tag");
      return std::nullopt;
    }
    if (!rest.empty()) fail("something other than a page stands between two pages");
    input_.take(start);
    std::string head;
    std::string newest;
    while (true) {
      const std::size_t end = next_end();
      const std::string_view part = input_.view().substr(0, end);
      const std::size_t revision = part.find("<revision>");
      if (contains(part.substr(head.empty() ? 1 : 0), "<page>"))
        fail("the page \"{}\" is not closed", title_in(head.empty() ? part : head));
      if (head.empty()) head = part.substr(0, std::min(revision, part.rfind("</page>")));
      if (revision != kNone && is_newer(part.substr(revision), newest)) newest = part.substr(revision);
      input_.take(end);
      if (part.ends_with("</page>")) return other_site_.empty() ? head + newest + "</page>" : other_site_;
    }
  }

  [[nodiscard]] std::optional<ImportedPage> parse(std::string record) const override {
    if (!record.starts_with('<')) return ImportedPage{record};  // Only the address of another site.
    const std::string title(title_in(record));
    if (!is_valid_utf8(record)) fail("the page \"{}\" is not UTF-8", printable(title));
    pugi::xml_document document;  // It knows only XML's own five entities, and expands no other.
    const pugi::xml_parse_result parsed =
        document.load_buffer_inplace(record.data(), record.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) fail("the page \"{}\" is damaged ({})", title, parsed.description());
    const pugi::xml_node element = document.child("page");
    const pugi::xml_node revision = element.child("revision");
    const std::string_view model = revision.child_value("model");
    const pugi::xml_node text = revision.child("text");
    if (!text || (!model.empty() && model != "wikitext")) return std::nullopt;
    if (text.attribute("bytes").as_llong() > 0 && text.first_child().empty())
      fail("it is a stub dump, without the pages' text. Import pages-articles");

    ImportedPage page;
    page.title = mediawiki::normalise_title(element.child_value("title"));
    page.revision = revision.child("id").text().as_llong();
    page.time = parse_iso_time(trim(revision.child_value("timestamp"))).value_or(0);
    page.response = {
        0, FetchError::None, "", 200, {{"content-type", std::string(kWikitextType)}}, text.text().get()};
    page.redirect = element.child("redirect").attribute("title").value();
    if (page.redirect.empty())
      page.redirect = redirect_in(page.response.body, !element.child("redirect").empty());
    return page.title.empty() ? std::nullopt : std::optional(std::move(page));
  }

 private:
  static std::string_view title_in(std::string_view xml) {
    return between(xml.substr(0, 600), "<title>", "</title>");
  }

  /// What is left of the text between pages without comments and headers. Dumps may be joined into one file.
  std::string_view pass_headers(std::string_view gap) {
    for (gap = trim(gap);; gap = trim(gap)) {
      if (gap.starts_with("<!--") && contains(gap, "-->")) {
        gap = after(gap, "-->");
      } else if (gap.starts_with("<mediawiki") ||
                 (gap.starts_with("</mediawiki>") && contains(gap, "<mediawiki"))) {
        gap = after(after(gap, "<mediawiki"), ">");
      } else if (gap.starts_with("<siteinfo>") && contains(gap, "</siteinfo>")) {
        const auto base = Url::parse(between(gap, "<base>", "</base>"));
        const bool is_other = base && !wiki->layout.base.host.empty() && base->host != wiki->layout.base.host;
        other_site_ = is_other ? base->str() : "";
        gap = after(gap, "</siteinfo>");
      } else {
        return gap;
      }
    }
  }

  /// The place behind the next </revision> or </page>.
  std::size_t next_end() {
    for (std::size_t from = 0;;) {
      const std::string_view view = input_.view();
      for (std::size_t at = view.find("</", from); at != kNone; at = view.find("</", at + 2)) {
        for (const std::string_view tag : {"</revision>", "</page>"}) {
          if (view.substr(at).starts_with(tag)) return at + tag.size();
        }
      }
      from = view.size() - std::min<std::size_t>(view.size(), 12);
      if (view.size() > kMaxRecordBytes)
        fail("the page \"{}\" is over {} MiB", title_in(view), kMaxRecordBytes >> 20U);
      if (!input_.want(view.size() + 1)) fail("it ends within a page");
    }
  }

  void read_site_info(const std::string& xml) {
    pugi::xml_document document;
    if (!document.load_string(xml.c_str())) fail("its <siteinfo> is damaged");
    const pugi::xml_node info = document.child("siteinfo");
    wiki->site_name = info.child_value("sitename");
    wiki->capitalises_titles = trim(info.child_value("case")) == "first-letter";
    for (const pugi::xml_node& space : info.child("namespaces").children()) {
      if (const int id = space.attribute("key").as_int(); id != 0)
        mediawiki::learn_namespace(*wiki, {space.text().get(), id});
    }
    auto base = Url::parse(info.child_value("base"));
    wiki->is_wiktionary = is_wiktionary(base ? base->host : "", wiki->site_name, info.child_value("dbname"));
    if (!base) return;
    if (rate_group_of(*base) == "Wikimedia")
      base->scheme = "https";  // Older dumps name the address of their day.
    const Url folder = base->resolve(".").value();
    wiki->layout = mediawiki::guess_layout(*base).value_or(WikiLayout{folder, ""});
    main_page_url = canonical_url({*wiki}, *base);
  }

  ByteBuffer& input_;
  std::string other_site_;  ///< Its main page, while the pages are not the first header's.
};

}  // namespace

std::unique_ptr<ImportFormat> xml_dump_format(ByteBuffer& input) { return std::make_unique<XmlDump>(input); }

}  // namespace wikicrawl

#include "importing/dump_parser.h"

#include "base/error.h"
#include "importing/formats.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kMaxSiteInfoBytes = 1 << 20;

std::string_view attribute_value(std::span<const XmlAttribute> attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &XmlAttribute::name);
  return found == attributes.end() ? std::string_view() : found->value;
}

std::int64_t integer_or_zero(std::string_view text) { return parse_integer(trim(text)).value_or(0); }

bool is_worse(const DumpRevision& revision, const DumpRevision& than) {
  if (than.text && revision.lacks_text() != than.lacks_text()) return revision.lacks_text();
  if (revision.timestamp != than.timestamp) return revision.timestamp < than.timestamp;
  return integer_or_zero(revision.id) < integer_or_zero(than.id);
}

}  // namespace

DumpParser::DumpParser(ByteBuffer& input) : input_(input), reader_(input, *this) {
  while (!has_first_header_ && !ended_) read_more();
}

std::optional<DumpPage> DumpParser::next_page() {
  while (pages_.empty() && !ended_) read_more();
  if (pages_.empty()) {
    if (!damage_.empty()) fail_input(damage_);
    return std::nullopt;
  }
  DumpPage page = std::move(pages_.front());
  pages_.pop_front();
  input_.take(page.end_offset - input_.position());  // So that errors can name the next page's position.
  return page;
}

void DumpParser::read_more() {
  try {
    ended_ = !reader_.read_more();
  } catch (const Error& error) {
    ended_ = true;
    damage_ = error.what();
    if (has(open_, Element::Page) && !page_.title.empty())
      damage_ += fmt::format(", in the page \"{}\"", printable(page_.title.substr(0, 255)));
  }
}

void DumpParser::start_element(std::string_view name, std::span<const XmlAttribute> attributes) {
  field_ = nullptr;
  Element element = Element::Other;
  switch (open_.back()) {
    case Element::None:
      if (name != "mediawiki") fail_input(fmt::format("it has <{}> in place of <mediawiki>", name));
      header_.language = attribute_value(attributes, "lang");
      element = Element::Root;
      break;
    case Element::Root:
      element = start_in_root(name);
      break;
    case Element::SiteInfo:
      element = start_in_site_info(name);
      break;
    case Element::Namespaces:
      check_size();
      header_.namespaces.push_back({static_cast<int>(integer_or_zero(attribute_value(attributes, "key")))});
      if (const std::string_view rule = attribute_value(attributes, "case"); !rule.empty())
        header_.namespaces.back().capitalises_titles = rule == "first-letter";
      field_ = &header_.namespaces.back().name;
      break;
    case Element::Page:
      element = start_in_page(name, attributes);
      break;
    case Element::Revision:
      start_in_revision(name, attributes);
      break;
    case Element::Other:
      break;
  }
  if (name == "page" && element != Element::Page) fail_input("an end tag is missing");
  open_.push_back(element);
}

DumpParser::Element DumpParser::start_in_root(std::string_view name) {
  record_start_ = reader_.offset();
  if (name == "siteinfo") {
    header_ = {header_.language};
    return Element::SiteInfo;
  }
  // An unknown element may be a page with a damaged tag, which must not go missing unnoticed.
  if (name != "page") fail_input(fmt::format("it has <{}> in place of <page>", name));
  if (!std::exchange(has_first_header_, true)) first_header_ = header_;
  page_ = {header_.base_url};
  return Element::Page;
}

DumpParser::Element DumpParser::start_in_site_info(std::string_view name) {
  if (name == "sitename") field_ = &header_.site_name;
  if (name == "dbname") field_ = &header_.database;
  if (name == "base") field_ = &header_.base_url;
  if (name == "case") field_ = &header_.title_case;
  return name == "namespaces" ? Element::Namespaces : Element::Other;
}

DumpParser::Element DumpParser::start_in_page(std::string_view name,
                                              std::span<const XmlAttribute> attributes) {
  if (name == "title") field_ = &page_.title;
  if (name == "id") field_ = &page_.id;
  if (name == "ns") field_ = &page_.namespace_id;
  if (name == "redirect") page_.redirect = attribute_value(attributes, "title");
  if (name != "revision") return Element::Other;
  record_start_ = reader_.offset();
  revision_ = {};
  return Element::Revision;
}

void DumpParser::start_in_revision(std::string_view name, std::span<const XmlAttribute> attributes) {
  if (name == "id") field_ = &revision_.id;
  if (name == "timestamp") field_ = &revision_.timestamp;
  if (name == "model") field_ = &revision_.model;
  if (name != "text") return;
  field_ = &revision_.text.emplace();
  const bool is_deleted = !attribute_value(attributes, "deleted").empty();
  revision_.announces_text = is_deleted || integer_or_zero(attribute_value(attributes, "bytes")) > 0;
  revision_.is_stub = !is_deleted && (!attribute_value(attributes, "id").empty() ||
                                      !attribute_value(attributes, "location").empty());
}

void DumpParser::text(std::string_view piece) {
  if (field_ == nullptr) return;
  check_size();
  *field_ += piece;
}

void DumpParser::end_element() {
  field_ = nullptr;
  if (open_.back() == Element::Revision && revision_.lacks_text()) ++page_.revisions_without_text;
  if (open_.back() == Element::Revision && !is_worse(revision_, page_.revision))
    page_.revision = std::exchange(revision_, {});
  if (open_.back() == Element::Page) {
    page_.end_offset = reader_.offset();
    pages_.push_back(std::exchange(page_, {}));
  }
  open_.pop_back();
}

void DumpParser::check_size() const {
  // The outermost elements are None, Root, and then SiteInfo or Page.
  const bool is_header = open_[2] == Element::SiteInfo;
  const std::size_t limit = is_header ? kMaxSiteInfoBytes : kMaxRecordBytes;
  if (reader_.offset() - record_start_ > limit)
    fail_limit(fmt::format("{} is over {} MiB", is_header ? "its <siteinfo>" : "a revision", limit >> 20U));
}

}  // namespace wikicrawl

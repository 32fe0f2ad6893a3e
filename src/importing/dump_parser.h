#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "engines/mediawiki/titles.h"
#include "importing/xml_reader.h"
#include "model/wiki_settings.h"

namespace wikicrawl {

/// A dump's <siteinfo>, and the language from its root element.
struct DumpHeader {
  std::string language;
  std::string site_name;
  std::string database;
  std::string base_url;
  std::string title_case;
  std::vector<NamespaceSettings> namespaces;
};

struct DumpRevision {
  std::string id;
  std::string timestamp;
  std::string model;
  std::optional<std::string> text;
  bool announces_text = false;  ///< <text> has a size, or says that it was deleted.
  bool is_stub = false;         ///< <text> says where the text is kept instead.

  [[nodiscard]] bool lacks_text() const { return announces_text && text->empty(); }
};

/// A page with only its newest revision that has its text, so that a full history needs no more memory than
/// that.
struct DumpPage {
  std::string base_url;  ///< From the header that it follows. Concatenated dumps have several.
  std::string title;
  std::string namespace_id;             ///< Old schemas lack it.
  std::optional<std::string> redirect;  ///< Empty in old schemas, which mark a redirect without its target.
  DumpRevision revision;
  std::uint64_t end_offset = 0;
  std::uint64_t revisions_without_text = 0;
  std::string id{};
};

/// Reads the elements of MediaWiki's export schema, of any version.
class DumpParser final : private XmlHandler {
 public:
  /// Reads the first header.
  explicit DumpParser(ByteBuffer& input);

  [[nodiscard]] const DumpHeader& first_header() const { return first_header_; }
  /// Returns the next page, or nothing at the end. Throws Error for damage only after returning every page
  /// before it.
  std::optional<DumpPage> next_page();

 private:
  enum class Element : std::uint8_t { None, Root, SiteInfo, Namespaces, Page, Revision, Other };

  void read_more();
  void start_element(std::string_view name, std::span<const XmlAttribute> attributes) override;
  void text(std::string_view piece) override;
  void end_element() override;

  Element start_in_root(std::string_view name);
  Element start_in_site_info(std::string_view name);
  Element start_in_page(std::string_view name, std::span<const XmlAttribute> attributes);
  void start_in_revision(std::string_view name, std::span<const XmlAttribute> attributes);
  void check_size() const;

  ByteBuffer& input_;
  XmlReader reader_;
  std::vector<Element> open_{Element::None};
  std::string* field_ = nullptr;    ///< Receives the current element's text, if that is wanted.
  std::uint64_t record_start_ = 0;  ///< The offset of the current header, page or revision.
  DumpHeader header_;
  DumpPage page_;
  DumpRevision revision_;

  DumpHeader first_header_;
  bool has_first_header_ = false;
  std::deque<DumpPage> pages_;
  bool ended_ = false;
  std::string damage_;
};

}  // namespace wikicrawl

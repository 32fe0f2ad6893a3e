#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/strings.h"
#include "engines/mediawiki/titles.h"
#include "importing/byte_source.h"
#include "model/page_body.h"
#include "model/page_ids.h"
#include "model/provenance.h"
#include "model/wiki_settings.h"

namespace wikicrawl {

/// The size limit for one revision of a dump, one line of NDJSON or one record of a WARC.
inline constexpr std::size_t kMaxRecordBytes = std::size_t{64} << 20U;

/// One page of an imported file.
struct ImportedPage {
  std::string url;  ///< Empty for an XML dump, which has only titles.
  std::string title;
  int namespace_id = 0;  ///< If it is not 0, it overrides what the title seems to say.
  std::string redirect;  ///< The title that it redirects to.
  Strings aliases;       ///< The titles that redirect to it.
  std::string same_as;   ///< The URL of an earlier record with the same body.
  std::int64_t revision = 0;
  std::int64_t time = 0;
  PageBody body;
  bool is_unreadable = false;  ///< The file has the page, but its body is cut or lacking.
  std::string payload_digest;
  std::uint64_t revisions_without_text = 0;
  bool is_abridged = false;  ///< It has only its introduction.
  bool is_raw = false;       ///< Only templates read it, as with a module.
  std::optional<Wiki> wiki;  ///< Set for wikitext in a WARC, from the record's headers.
  PageIds ids{};
  bool is_wikis_redirect = false;  ///< The response is a redirect that the wiki itself is known to have made.
};

/// Reads one file format in two steps: next_record() splits the file, and parse() runs in parallel.
class ImportFormat {
 public:
  virtual ~ImportFormat() = default;

  /// Returns the next record, for parse(); nothing at the end. Throws Error where the file is cut or damaged.
  virtual std::optional<std::string> next_record() = 0;
  /// Parses a record, on any thread. Returns nothing for one without a page, and throws Error for a damaged
  /// one.
  [[nodiscard]] virtual std::optional<ImportedPage> parse(std::string record) const = 0;
  [[nodiscard]] virtual Provenance source() const = 0;
  /// Returns the bytes that are read and those that there are, for a format that reads its files by itself.
  [[nodiscard]] virtual std::optional<std::pair<std::uint64_t, std::uint64_t>> own_progress() const {
    return std::nullopt;
  }

  // From the file's header, if the format has one. The wiki's layout is empty if the header has no URL.
  std::optional<Wiki> wiki;
  WikiSettings settings;
  std::string main_page_url;
  bool names_no_site = false;  ///< Its pages have made-up URLs.
  bool says_it_is_whole = false;
  std::string why_not_whole;  ///< Such as "is a selection", if the header shows that.
};

std::unique_ptr<ImportFormat> xml_dump_format(ByteBuffer& input);
std::unique_ptr<ImportFormat> enterprise_format(ByteBuffer& input);
std::unique_ptr<ImportFormat> warc_format(ByteBuffer& input);

/// Returns the path of the ZIM file, or of the first part of a split one, that `path` stands for. Else
/// nothing.
std::optional<std::string> find_zim(const std::string& path);
/// Returns whether it is a later part of a split ZIM file, which is read with the first.
bool is_later_zim_part(const std::string& path);
std::unique_ptr<ImportFormat> zim_format(const std::string& path);

/// Reads a folder of saved pages. `url` is that of the folder or of one of its pages, and may be empty.
std::unique_ptr<ImportFormat> html_folder_format(const std::string& path, const std::string& url);

/// Chooses the format by content, or throws an Error that describes the file.
/// `input` must outlive the result.
std::unique_ptr<ImportFormat> detect_format(ByteBuffer& input);

}  // namespace wikicrawl

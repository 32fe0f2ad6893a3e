#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/strings.h"
#include "engines/mediawiki/titles.h"
#include "http/message.h"
#include "importing/byte_source.h"
#include "model/provenance.h"

namespace wikicrawl {

/// The most that one revision of a dump, one line of NDJSON or one record of a WARC may take.
inline constexpr std::size_t kMaxRecordBytes = std::size_t{64} << 20U;

/// One page of an imported file.
struct ImportedPage {
  std::string url;  ///< Empty in an XML dump, which gives the title.
  std::string title;
  std::string redirect;  ///< The title that it redirects to.
  Strings aliases;       ///< The titles that redirect to it.
  std::string same_as;   ///< The URL of an earlier record with the same body.
  std::int64_t revision = 0;
  std::int64_t time = 0;
  Response response;  ///< Wikitext is of the type text/x-wiki.
  std::string payload_digest;
  std::optional<Wiki> wiki;  ///< For wikitext in a WARC, whose text does not tell.
};

class ImportFormat {
 public:
  virtual ~ImportFormat() = default;

  /// The bytes of the next record; nothing at the end. Throws Error where the file is cut or damaged.
  virtual std::optional<std::string> next_record() = 0;
  /// Safe on any thread. Nothing for a record that holds no page. Throws Error if it is damaged.
  [[nodiscard]] virtual std::optional<ImportedPage> parse(std::string record) const = 0;
  [[nodiscard]] virtual Provenance source() const = 0;

  // What the file's header says. The layout is empty if it names no site.
  std::optional<Wiki> wiki;
  std::string main_page_url;
};

std::unique_ptr<ImportFormat> xml_dump_format(ByteBuffer& input);
std::unique_ptr<ImportFormat> enterprise_format(ByteBuffer& input);
std::unique_ptr<ImportFormat> warc_format(ByteBuffer& input);

/// By content. Throws Error, saying what the file is, if it is none of them. `input` must outlive the result.
std::unique_ptr<ImportFormat> detect_format(ByteBuffer& input);

}  // namespace wikicrawl

#include "importing/formats.h"

#include "base/error.h"

namespace wikicrawl {
namespace {

/// Returns whether a <mediawiki> tag, with or without a namespace prefix, is near the start.
bool has_dump_root(ByteBuffer& input) {
  constexpr std::size_t kRootWithin = 64 << 10;
  return input.find("<mediawiki", kRootWithin) != std::string_view::npos ||
         contains(input.view().substr(0, kRootWithin), ":mediawiki ");
}

}  // namespace

std::unique_ptr<ImportFormat> detect_format(ByteBuffer& input) {
  input.want(16);
  const std::string start(trim(input.view().substr(0, 200)));
  if (start.starts_with("WARC/")) return warc_format(input);
  if (start.starts_with("ZIM\x04"))
    fail_input("it is a ZIM file, which must be given by its name, and not packed or piped");
  if (has(start, '\0')) {
    fail_input("it has NUL bytes, so it is an unknown binary format, or UTF-16 without a byte order mark",
               "Unpack it, or save it as UTF-8.");
  }
  if (start.starts_with('{')) return enterprise_format(input);
  if (start.starts_with('<') && has_dump_root(input)) return xml_dump_format(input);
  if (parse_integer(before(start, ":")) && parse_integer(before(after(start, ":"), ":"))) {
    fail_input("it is the index of a multistream dump, not the dump itself",
               "Import the .xml.bz2 file that it belongs to.");
  }
  fail_input(fmt::format("it is {}", start.empty() ? "empty" : "not in a known format"),
             "Give a MediaWiki XML dump, a ZIM file, Wikimedia Enterprise NDJSON, WARC, or a folder of saved "
             "pages.");
}

}  // namespace wikicrawl

#include "engines/mediawiki/media_files.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "base/strings.h"
#include "url/percent.h"

namespace wikicrawl::mediawiki {
namespace {

constexpr std::string_view kCommons = "https://upload.wikimedia.org/wikipedia/commons/";

}  // namespace

bool is_audio_file(std::string_view name) {
  static const Strings extensions{"ogg", "oga", "wav", "mp3", "flac", "opus"};
  return contains(name, ".") && has(extensions, ascii_lower(name.substr(name.rfind('.') + 1)));
}

std::string url_of_file(std::string_view name, std::string_view page_url) {
  const std::string key = replace_all(name, " ", "_");
  const std::string encoded = percent_encode_all_but(key, "-_.~");
  if (before(after(page_url, "//"), "/").ends_with(".wiktionary.org")) {
    const std::string sum = md5_hex(key);
    return fmt::format("{}{}/{}/{}", kCommons, sum[0], sum.substr(0, 2), encoded);
  }
  const std::size_t query = page_url.find("title=");
  return fmt::format(
      "{}Special:FilePath/{}",
      page_url.substr(0, query != std::string_view::npos ? query + 6 : page_url.rfind('/') + 1), encoded);
}

std::string url_of_mp3(std::string_view file_url) {
  if (file_url.ends_with(".mp3")) return std::string(file_url);
  if (!file_url.starts_with(kCommons)) return "";
  return fmt::format("{}transcoded/{}{}.mp3", kCommons, file_url.substr(kCommons.size()),
                     file_url.substr(file_url.rfind('/')));
}

}  // namespace wikicrawl::mediawiki

#include "importing/dump_settings.h"

#include <filesystem>

#include "base/log.h"
#include "engines/mediawiki/site_info.h"
#include "importing/importer.h"
#include "text/text_file.h"
#include "url/host.h"

namespace wikicrawl {
namespace {

std::optional<mediawiki::SiteInfo> read_site_info_file(const std::string& path) {
  constexpr std::uintmax_t kMostBytes = 16 << 20;
  std::string text;
  try {
    if (std::error_code ignored; std::filesystem::file_size(path, ignored) > kMostBytes)
      fail_limit(fmt::format("{} is over 16 MiB, which no site information is", path));
    text = read_text_file(path);
  } catch (const Error& error) {
    throw BadInputFile(error);
  }
  try {
    return mediawiki::read_saved_site_info(text);
  } catch (const Error& error) {
    throw BadInputFile(fmt::format("cannot read the wiki's settings from {}: {}", path, error.what()),
                       "Get the file again, or move it away to import the dump without it.");
  }
}

}  // namespace

WikiSettings settings_of_dump(const std::string& path, const ImportFormat& dump) {
  WikiSettings settings = dump.settings;
  const std::string beside = std::filesystem::path(path).replace_filename("siteinfo.json").string();
  if (std::error_code ignored;
      dump.source() != Provenance::Dump || path == "-" || !std::filesystem::is_regular_file(beside, ignored))
    return settings;
  const std::optional<mediawiki::SiteInfo> info = read_site_info_file(beside);
  if (!info) {
    log::warn("{} is left out, as it holds no site information", beside);
    return settings;
  }
  const auto own = Url::parse(dump.main_page_url);
  const auto named = Url::parse(info->main_page_url);
  if (own && named && bare_host(own->host) != bare_host(named->host)) {
    log::warn("{} is left out, as it is of {} and the dump of {}", beside, named->host, own->host);
    return settings;
  }
  log::info("taking the wiki's settings from {}", beside);
  settings.overlay(info->settings);
  return settings;
}

}  // namespace wikicrawl

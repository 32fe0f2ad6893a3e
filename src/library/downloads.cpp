#include "library/downloads.h"

#include "base/error.h"
#include "crawl/settings.h"
#include "download/dump_server.h"
#include "download/file_download.h"
#include "importing/formats.h"
#include "model/remembered_options.h"
#include "store/backend.h"

namespace wikicrawl {
namespace {

bool is_url(const std::string& text) { return text.starts_with("http://") || text.starts_with("https://"); }

CrawlSettings download_settings(const ImportOptions& options) {
  CrawlSettings settings = store_exists(options.store)
                               ? open_store(options.store, Access::Read)->snapshot()->crawl().settings
                               : CrawlSettings{};
  take_corpus_options(settings, options);
  take_request_options(settings, options);
  check_settings(settings);
  warn_of_example_contact(settings.contact);
  return settings;
}

std::string download_folder(const ImportOptions& options) {
  if (!options.download_dir.empty()) return options.download_dir;
  const std::string& store = options.store;
  return (is_on_postgres(store) ? "wikicrawl" : store.substr(0, store.find_last_not_of('/') + 1)) +
         ".downloads";
}

Strings download_files(const ImportOptions& options, const Call& call) {
  const std::string database = options.takes_newest_dump() ? database_of(options.dump_of) : "";
  const std::string folder = download_folder(options);
  PoliteClient client(download_settings(options), folder, call.stop_check());
  const auto fetch = [&](const RemoteFile& file) {
    if (file.checksum.empty()) log::info("no checksum is published for {}", file.url.str());
    return download(client, file, folder, [&](std::uint64_t bytes, std::uint64_t total) {
      call.report({Progress::Stage::Downloading, bytes, total,
                   "downloaded " + format_bytes(bytes) + (total > 0 ? " of " + format_bytes(total) : "")});
    });
  };
  Strings files;
  for (const std::string& file : options.files)
    files.push_back(is_url(file) ? fetch(with_checksum(client, require_url(file))) : file);
  if (database.empty()) return files;
  for (const RemoteFile& part :
       newest_dump(client, require_url(options.dump_server, "dump-server"), database))
    files.push_back(fetch(part));
  return files;
}

}  // namespace

Strings files_to_import(const ImportOptions& options, const Call& call) {
  if (options.files.empty() && options.dump_of.empty())
    fail_usage("import needs a file, a URL, - for standard input, or --dump-of",
               "Run 'wikicrawl import FILE'.");
  const bool downloads = options.takes_newest_dump() || std::ranges::any_of(options.files, is_url);
  Strings files = downloads ? download_files(options, call) : options.files;
  for (std::string& file : files) {
    if (is_later_zim_part(file)) file.replace(file.size() - 2, 2, "aa");
  }
  files.erase(std::ranges::unique(files).begin(), files.end());
  return files;
}

void remove_superseded_downloads(const ImportOptions& options, const Strings& imported) {
  if (options.takes_newest_dump()) remove_older_dumps(download_folder(options), imported);
}

}  // namespace wikicrawl

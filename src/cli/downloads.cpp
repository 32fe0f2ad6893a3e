#include "cli/downloads.h"

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "cli/crawl_flags.h"
#include "cli/progress.h"
#include "cli/stop_signals.h"
#include "crawl/settings.h"
#include "download/dump_server.h"
#include "download/file_download.h"
#include "importing/formats.h"
#include "store/backend.h"
#include "wikicrawl/import.h"

namespace wikicrawl::cli {
namespace {

bool is_url(const std::string& text) { return text.starts_with("http://") || text.starts_with("https://"); }

CrawlSettings settings_for(const CrawlOptions& flags) {
  const CrawlSettings remembered = store_exists(flags.store)
                                       ? open_store(flags.store, Access::Read)->snapshot()->crawl().settings
                                       : CrawlSettings{};
  CrawlSettings settings = with_options(remembered, flags);
  check_settings(settings);
  warn_of_example_contact(settings.contact);
  return settings;
}

std::string download_folder(const Arguments& arguments) {
  const std::string store = store_location(arguments);
  return arguments.text("download-dir")
      .value_or((is_on_postgres(store) ? "wikicrawl" : store.substr(0, store.find_last_not_of('/') + 1)) +
                ".downloads");
}

class Downloads {
 public:
  explicit Downloads(const Arguments& arguments)
      : client(settings_for(read_crawl_flags(arguments)), download_folder(arguments),
               [] { return catch_stop_signals().load(); }),
        folder_(download_folder(arguments)) {}

  std::string fetch(const RemoteFile& file) {
    if (file.checksum.empty()) log::info("no checksum is published for {}", file.url.str());
    return download(client, file, folder_, [&](std::uint64_t bytes, std::uint64_t total) {
      display_.show("downloaded " + format_bytes(bytes) + (total > 0 ? " of " + format_bytes(total) : ""));
    });
  }

  PoliteClient client;

 private:
  ProgressDisplay display_;
  std::string folder_;
};

}  // namespace

std::vector<Option> download_options() {
  std::vector<Option> options{
      {"dump-of", "WIKI",
       "Download and import the newest finished dump of a Wikimedia wiki, such as https://en.wiktionary.org"},
      {"dump-server", "URL", "A mirror for --dump-of (default: https://dumps.wikimedia.org)"},
      {"download-dir", "DIR", "Where downloads are kept (default: STORE.downloads)"}};
  for (const Option& option : crawl_flags()) {
    if (has(Strings{"contact", "agent", "min-interval", "max-interval", "timeout", "max-attempts", "ca-file"},
            option.name))
      options.push_back(option);
  }
  return options;
}

void remove_superseded_downloads(const Arguments& arguments, const Strings& imported) {
  if (arguments.has("dump-of") && !arguments.has("file"))
    remove_older_dumps(download_folder(arguments), imported);
}

std::optional<Strings> files_to_import(const Arguments& arguments) try {
  Strings files = arguments.texts("file").value_or(Strings{});
  const std::string database =
      arguments.has("dump-of") && files.empty() ? database_of(arguments.text("dump-of").value()) : "";
  if (files.empty() && database.empty())
    fail_usage("import needs a file, a URL, - for standard input, or --dump-of",
               "Run 'wikicrawl import FILE'.");
  if (!database.empty() || std::ranges::any_of(files, is_url)) {
    Downloads downloads(arguments);
    for (std::string& file : files) {
      if (is_url(file)) file = downloads.fetch(with_checksum(downloads.client, require_url(file)));
    }
    const Url server = require_url(arguments.text("dump-server").value_or(ImportOptions{}.dump_server));
    for (const RemoteFile& part :
         database.empty() ? std::vector<RemoteFile>{} : newest_dump(downloads.client, server, database))
      files.push_back(downloads.fetch(part));
  }
  for (std::string& file : files) {
    if (is_later_zim_part(file)) file.replace(file.size() - 2, 2, "aa");
  }
  files.erase(std::ranges::unique(files).begin(), files.end());
  return files;
} catch (const DownloadStopped&) {
  log::info("stopped. Run the same command again to go on with the download.");
  return std::nullopt;
}

}  // namespace wikicrawl::cli

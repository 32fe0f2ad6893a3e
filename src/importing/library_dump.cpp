#include "importing/library_dump.h"

#include <filesystem>

#include "frontier/crawl_transaction.h"
#include "importing/batch_reader.h"
#include "model/raw_page_key.h"
#include "store/record_format.h"
#include "wikitext/site_config.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl {
namespace {

/// Returns the prefix of the library of modules at this host, or an empty string.
std::string_view library_prefix_at(std::string_view host) {
  for (const TableRow& library : wikitext::vocabulary_rows("library")) {
    if (has(std::span(library).subspan(1), host)) return library[0];
  }
  return {};
}

std::string_view library_prefix_of(const ImportFormat& file) {
  return file.source() == Provenance::Dump && file.wiki ? library_prefix_at(file.wiki->layout.base.host) : "";
}

bool is_library_dump(const std::string& path, const std::function<bool()>& should_stop) try {
  std::error_code ignored;
  return path != "-" && std::filesystem::is_regular_file(path, ignored) &&
         !library_prefix_of(BatchReader(path, should_stop).format()).empty();
} catch (const Error&) {
  return false;  // Its import reports that.
}

bool holds_other_wiki(const std::string& store) {
  return store_exists(store) &&
         std::ranges::any_of(open_store(store, Access::Read)->snapshot()->crawl().sites,
                             [](const std::string& site) { return library_prefix_at(site).empty(); });
}

}  // namespace

Strings take_library_dumps(Strings& files, const ImportJob& options) {
  Strings libraries;
  Strings others;
  if (files.size() == 1 && !store_exists(options.store)) return libraries;
  for (const std::string& path : files)
    (is_library_dump(path, options.should_stop) ? libraries : others).push_back(path);
  if (others.empty() && !holds_other_wiki(options.store)) return {};
  files = std::move(others);
  return libraries;
}

std::uint64_t import_library(const std::string& path, const ImportJob& options) {
  BatchReader file(path, options.should_stop);
  const std::string_view prefix = library_prefix_of(file.format());
  const auto store = open_store(options.store, Access::Write);
  std::uint64_t count = 0;
  for (PageBatch batch; !batch.end.ended && !options.should_stop();) {
    batch = file.read_batch();
    std::vector<PackedRawPage> modules;
    for (ImportedPage& page : batch.pages) {
      if (page.namespace_id != wikitext::kModuleNamespace || page.is_unreadable) continue;
      const std::string title = std::string(prefix).append(":").append(after(page.title, ":"));
      modules.push_back(
          pack_raw_page(library_wiki(prefix), page.namespace_id,
                        {title, std::move(bytes_of(page.body)), page.redirect, page.revision, page.time}));
    }
    count += modules.size();
    const FrontierRules no_rules{};
    store->write([&](Transaction& transaction) {
      CrawlTransaction txn(transaction, no_rules);
      for (const PackedRawPage& page : modules) txn.render_inputs.put(page, 0);
      txn.save();
    });
    if (!batch.end.damage.empty())
      throw BadInputFile(fmt::format("{} is cut or damaged {}", file.name(), batch.end.damage),
                         "Get the file again, and import it.");
  }
  return count;
}

}  // namespace wikicrawl

#include "importing/importer.h"

#include <future>

#include "base/error.h"
#include "base/log.h"
#include "base/parallel.h"
#include "engines/wikis.h"
#include "extract/wikitext/reader.h"
#include "importing/dump_settings.h"
#include "importing/import_target.h"
#include "importing/import_writer.h"
#include "importing/revisits.h"

namespace wikicrawl {
namespace {

// A commit rewrites a page of each index for each record, so a large one is faster, but takes more memory.
constexpr std::size_t kBytesInACommit = 24 << 20;
constexpr std::size_t kPagesInACommit = 20'000;

/// Runs three stages at once: it reads the next batch, converts this one, and commits earlier ones.
class Importer {
 public:
  Importer(const std::string& path, BatchReader& file, const ImportedPage& first, const ImportJob& options)
      : file_(file),
        options_(options),
        settings_(settings_of_dump(path, file.format())),
        store_(open_store(options.store, Access::Create)),
        crawl_(store_->snapshot()->crawl()),
        target_(choose_target(crawl_, file, first, options)),
        pipeline_(crawl_.settings,
                  [this](const Wiki& wiki) {
                    return std::make_unique<WikitextReader>(
                        wiki, RenderSource{.settings = settings_, .variant = crawl_.settings.variant});
                  }),
        writer_(*store_, crawl_, file, FileSet(path, options, crawl_.settings), target_.origin, first,
                options.should_stop) {
    if (target_.wiki) settings_ = writer_.take_settings(*target_.wiki, settings_);
    file_.skip_to(writer_.records_done_before());
  }

  /// Returns where it ended or was stopped.
  ReadPosition run(PageBatch batch) {
    if (!batch.end.ended) {
      // The first page is committed at once, so that the store shows the import as unfinished.
      convert(batch.pages);
      start_commit(batch.end);
      batch = file_.read_batch();
    }
    while (true) {
      std::future<PageBatch> next;
      if (!batch.end.ended && !options_.should_stop())
        next = std::async(std::launch::async, log::with_same_warnings([this] { return file_.read_batch(); }));
      convert(batch.pages);
      const bool is_full = batch.end.content_bytes - committed_bytes_ >= kBytesInACommit ||
                           converted_.size() >= kPagesInACommit;
      if (is_full || needs_earlier_pages() || !next.valid()) start_commit(batch.end);
      if (!next.valid()) break;
      batch = next.get();
    }
    await_commit();
    return batch.end;
  }

  [[nodiscard]] ImportProgress progress() const { return writer_.progress(); }

 private:
  /// Returns whether a page can only be converted after those before it. Without a dump's header, the pages
  /// themselves describe the wiki. Revisits also refer to earlier pages.
  [[nodiscard]] bool needs_earlier_pages() const { return !target_.wiki; }

  void convert(std::vector<ImportedPage>& pages) {
    if (needs_earlier_pages()) await_commit();
    resolve_revisits(pages, *store_);
    const PageConverter converter{crawl_, pipeline_, file_.format().source(), target_.wiki};
    const std::size_t first = converted_.size();
    converted_.resize(first + pages.size());
    in_parallel(pages.size(),
                [&](std::size_t i) { converted_[first + i] = converter.convert(std::move(pages[i])); });
  }

  void start_commit(const ReadPosition& position) {
    await_commit();
    for (const ConvertedPage& page : converted_) {
      if (page.wiki) learn_wiki(crawl_.wikis, *page.wiki);
      const auto* fetched = std::get_if<Fetched>(&page.result);
      if (crawl_.start_urls.empty() && fetched != nullptr && fetched->page() != nullptr)
        crawl_.start_urls = {page.url};
    }
    ImportProgress shown = progress();
    shown.bytes_read = position.file_bytes;
    shown.bytes_total = file_.size();
    shown.is_wikitext = file_.format().source() == Provenance::Dump;
    options_.on_progress(shown);
    committed_bytes_ = position.content_bytes;
    commit_ = std::async(std::launch::async,
                         log::with_same_warnings([this, pages = std::exchange(converted_, {}), position] {
                           writer_.commit(pages, position);
                         }));
  }

  void await_commit() {
    if (commit_.valid()) commit_.get();
  }

  BatchReader& file_;
  const ImportJob& options_;
  WikiSettings settings_;
  std::unique_ptr<Store> store_;
  CrawlRecord crawl_;
  const ImportTarget target_;
  const PagePipeline pipeline_;
  ImportWriter writer_;
  std::deque<ConvertedPage> converted_;
  std::uint64_t committed_bytes_ = 0;
  std::future<void> commit_;  // Last, so that it ends before what it uses.
};

}  // namespace

ImportProgress import_file(const std::string& path, const ImportJob& options) {
  std::optional<BatchReader> reader;
  try {
    reader.emplace(path, options.should_stop, options.url);
  } catch (const Error& error) {
    throw BadInputFile(error);
  }
  BatchReader& file = *reader;
  PageBatch first = file.read_first_page();
  if (first.pages.empty()) {
    if (!first.end.damage.empty()) {
      throw BadInputFile(fmt::format("{} is cut or damaged {}", file.name(), first.end.damage),
                         "Nothing was imported. Get the file again.");
    }
    if (!first.end.ended) return {};
    throw BadInputFile(fmt::format("cannot import {}: it holds no page", file.name()),
                       "Check that it is the file you meant.");
  }
  Importer importer(path, file, first.pages.front(), options);
  const ReadPosition end = importer.run(std::move(first));
  ImportProgress progress = importer.progress();
  if (!end.damage.empty()) {
    throw BadInputFile(
        fmt::format("{} is cut or damaged {}", file.name(), end.damage),
        fmt::format("{} before that place {} imported, and the corpus is incomplete. Get the file again, and "
                    "import it.",
                    counted(progress.pages, "new page"), progress.pages == 1 ? "was" : "were"));
  }
  progress.finished = end.ended;
  return progress;
}

}  // namespace wikicrawl

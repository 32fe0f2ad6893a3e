#include "importing/importer.h"

#include <deque>
#include <future>

#include "base/error.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/parallel.h"
#include "engines/mediawiki/wiktionary.h"
#include "engines/wikis.h"
#include "frontier/imported_pages.h"
#include "importing/conversion.h"
#include "importing/input_file.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

/// A batch stays in the processor's cache from unpacking to extraction.
constexpr std::size_t kBytesInABatch = 2 << 20;
/// A commit rewrites a page of each index for each record, so a large one is cheaper, and takes more memory.
constexpr std::size_t kBytesInACommit = 24 << 20;
constexpr std::size_t kRecordsInACommit = 20'000;
/// A dump carries no date and takes days to write, so changes are read from this long before its newest
/// revision.
constexpr std::int64_t kDumpMarginSeconds = 14 * 86400;
constexpr const char* kUnknownSite = "https://unknown.invalid/wiki/Main_Page";

class Importer {
 public:
  Importer(const std::string& path, const ImportOptions& options)
      : name_(path == "-" ? "standard input" : path), options_(options), file_(path) {}

  ImportProgress run() && {
    try {
      input_.emplace(file_.content());
      format_ = detect_format(*input_);
    } catch (const Error& error) {
      fail("cannot import {}: {}.", name_, error.what());
    }
    while (!ended_ && !options_.stop) {
      std::vector<std::optional<ImportedPage>> pages = read_batch();
      const bool is_first = !store_;
      if (is_first && !begin(pages)) continue;
      convert(pages);
      // Pages without a header teach the crawl its wiki, and a revisit reads an earlier one from the store.
      const bool is_full = input_->position() - committed_position_ >= kBytesInACommit ||
                           converted_.size() >= kRecordsInACommit;
      if (!ended_ && (is_first || !format_->wiki || is_full)) start_commit();
    }
    if (store_) start_commit();
    await_commit();
    if (!damage_.empty() && !store_)
      fail("{} is cut or damaged {}. Nothing was imported. Get the file again.", name_, damage_);
    if (!damage_.empty()) {
      fail(
          "{} is cut or damaged {}. {} before that place {} imported, and the corpus is incomplete. Get the "
          "file again, and import it.",
          name_, damage_, counted(progress_.pages, "new page"), progress_.pages == 1 ? "was" : "were");
    }
    if (!store_ && ended_)
      fail("cannot import {}: it holds no page. Check that it is the file you meant.", name_);
    progress_.finished = ended_;
    return std::move(progress_);
  }

 private:
  void note_damage(std::uint64_t position, std::string_view why) {
    damage_ = fmt::format("at byte {} of its content, in record {}: {}", with_commas(position),
                          with_commas(records_ + 1), why);
    ended_ = true;
  }

  std::vector<std::optional<ImportedPage>> read_batch() {
    Strings records;
    std::vector<std::uint64_t> positions;
    std::string cut;
    try {
      // The first record alone tells which file this is, and so how many to pass over.
      for (std::size_t bytes = 0; !ended_ && bytes < (format_->wiki ? kBytesInABatch : kBytesInACommit / 2) &&
                                  records.size() < (store_ ? kRecordsInACommit : 1) && !options_.stop;) {
        positions.push_back(input_->position());
        std::optional<std::string> record = format_->next_record();
        ended_ = !record;
        if (record && records_ < records_done_before_) {
          ++records_;
          positions.pop_back();
        } else if (record) {
          records.push_back(std::move(*record));
          bytes += input_->position() - positions.back();
        }
      }
    } catch (const Error& error) {
      cut = error.what();
    }

    std::vector<std::optional<ImportedPage>> pages(records.size());
    Strings errors(records.size());
    in_parallel(records.size(), [&](std::size_t i) {
      try {
        pages[i] = format_->parse(std::move(records[i]));
      } catch (const Error& error) {
        errors[i] = error.what();
      }
    });
    const auto whole =
        static_cast<std::size_t>(std::ranges::find_if_not(errors, &std::string::empty) - errors.begin());
    pages.resize(whole);
    records_ += whole;
    if (whole < errors.size() || !cut.empty())
      note_damage(positions[whole], whole < errors.size() ? errors[whole] : cut);
    return pages;
  }

  /// The first page decides the site. False if there is none yet.
  bool begin(const std::vector<std::optional<ImportedPage>>& pages) {
    if (pages.empty() || !pages[0]) return false;
    const ImportedPage& first = *pages[0];
    store_ = open_store(options_.store, Access::Create);
    crawl_ = store_->snapshot()->crawl();
    std::string start = first.url.empty() ? format_->main_page_url : first.url;
    if (start.empty()) start = options_.site_url;
    if (start.empty() && !crawl_.start_urls.empty()) start = crawl_.start_urls[0];
    if (start.empty())
      log::warn("{} names no site, so its pages cannot be refreshed. Give the URL of one with --url.", name_);
    Url url = require_url(start.empty() ? kUnknownSite : start);
    if (!crawl_.sites.empty() && !has(crawl_.sites, url.authority())) {
      fail_usage(
          "{} is of {}, and the store {} holds another wiki, {}. Give it a store of its own with --store.",
          name_, url.authority(), options_.store, join(crawl_.sites, ", "));
    }
    add_once(crawl_.sites, url.authority());
    if (format_->wiki) add_wiki(*format_->wiki, url);
    origin_ = format_->wiki ? crawl_.wikis[0].layout.base.origin() : url.origin();
    if (crawl_.start_urls.empty() && url.path != "/robots.txt") crawl_.start_urls = {url.str()};
    if (options_.namespaces) crawl_.settings.scope.namespaces = *options_.namespaces;
    if (options_.only_lang) crawl_.settings.only_lang = *options_.only_lang;
    scope_.emplace(crawl_.settings.scope);
    pipeline_.emplace(crawl_.settings);

    // A cut file and a whole copy of it start alike, so the latter clears the former's mark.
    identity_ = digest(first.url + first.title + std::to_string(first.time));
    Counters counters = store_->snapshot()->counters();
    const ImportedFile& earlier = source_in(counters);
    if (earlier.state == SourceState::Running && earlier.size == file_.size() && file_.size() > 0)
      records_done_before_ = earlier.records_done;
    return true;
  }

  void add_wiki(Wiki wiki, const Url& url) {
    if (!crawl_.wikis.empty()) {
      wiki.layout = crawl_.wikis[0].layout;
    } else if (wiki.layout.base.host.empty()) {
      wiki.layout = mediawiki::guess_layout(url).value_or(WikiLayout{url.resolve(".").value(), ""});
      wiki.is_wiktionary = wiki.is_wiktionary || is_wiktionary(url.host);
    }
    learn_wiki(crawl_.wikis, wiki);
  }

  void convert(std::vector<std::optional<ImportedPage>>& pages) {
    std::erase_if(pages, [](const auto& page) { return !page; });
    if (!format_->wiki) await_commit();
    for (std::optional<ImportedPage>& page : pages) {
      if (!page->same_as.empty()) take_earlier_body(*page, pages);
    }
    const std::size_t first = converted_.size();
    converted_.resize(first + pages.size());
    in_parallel(pages.size(), [&](std::size_t i) {
      converted_[first + i] =
          PageConverter{crawl_, *pipeline_, format_->source()}.convert(std::move(*pages[i]));
    });
  }

  /// What was converted is written while the next batches are read.
  void start_commit() {
    await_commit();
    for (const ConvertedPage& page : converted_) {
      if (page.wiki) learn_wiki(crawl_.wikis, *page.wiki);
      const auto* fetched = std::get_if<Fetched>(&page.result);
      if (crawl_.start_urls.empty() && fetched != nullptr && fetched->page() != nullptr)
        crawl_.start_urls = {page.url};
    }
    progress_.bytes_read = file_.bytes_read();
    progress_.bytes_total = file_.size();
    options_.on_progress(progress_);
    committed_position_ = input_->position();
    commit_ = std::async(std::launch::async,
                         [this, batch = std::exchange(converted_, {}), records = records_, ended = ended_,
                          damage = damage_] { commit(batch, records, ended, damage); });
  }

  void take_earlier_body(ImportedPage& revisit, const std::vector<std::optional<ImportedPage>>& batch) const {
    const std::string url = Url::parse(revisit.same_as).value_or(Url{}).normalised().str();
    const auto near = std::ranges::find_if(batch, [&](const auto& page) {
      const bool is_meant = revisit.payload_digest.empty() || page->payload_digest.empty()
                                ? page->url == url
                                : page->payload_digest == revisit.payload_digest;
      return is_meant && page->same_as.empty() && page->response.status == 200;
    });
    const auto snapshot = store_->snapshot();
    if (near != batch.end()) {
      revisit.response = (*near)->response;
    } else if (const auto head = snapshot->page(url)) {
      revisit.response = unpack_original(snapshot->page_part(head->id, PagePart::Original)).response;
    } else {
      revisit.response.error = FetchError::Network;
    }
  }

  void await_commit() {
    if (commit_.valid()) commit_.get();
  }

  void commit(const std::deque<ConvertedPage>& batch, std::uint64_t records, bool ended,
              const std::string& damage) {
    const FrontierRules rules{
        [&](const Url& url, Depth depth) { return scope_->decide(url, depth, crawl_.sites, crawl_.wikis); }};
    ImportProgress progress;
    store_->write([&](Transaction& transaction) {
      progress = progress_;
      CrawlTransaction txn(transaction, rules);
      std::int64_t newest = 0;
      for (const ConvertedPage& page : batch) {
        newest = std::max(newest, page.time);
        if (const auto why = write_page(page, txn, progress)) ++progress.passed_over[describe(*why)];
      }
      ImportedFile& source = source_in(txn.counters);
      source.newest_edit = std::max(source.newest_edit, newest);
      source.records_done = records;
      source.size = file_.size();
      source.pages = transaction.page_count();
      // An archive holds what one crawl happened to fetch.
      if (records_done_before_ == 0) source.is_whole_wiki = format_->source() != Provenance::Warc;
      if (progress.passed_over.contains(describe(PassedOver::Unreadable))) source.is_whole_wiki = false;
      source.state =
          !damage.empty() ? SourceState::Failed : (ended ? SourceState::Done : SourceState::Running);
      source.failure = source.state == SourceState::Done
                           ? ""
                           : name_ + (ended ? " is cut or damaged" : " is not imported to its end");
      const std::int64_t since = source.newest_edit - kDumpMarginSeconds;
      if (ended) {
        ChangeFeed& changes = txn.listings.feed(origin_);
        changes.since =
            changes.since == 0 || (progress.pages > 0 && since < changes.since) ? since : changes.since;
      }
      txn.save();
      transaction.put_crawl(crawl_);
    });
    progress_ = std::move(progress);
  }

  std::optional<PassedOver> write_page(const ConvertedPage& page, CrawlTransaction& txn,
                                       ImportProgress& progress) const {
    if (page.passed_over) return page.passed_over;
    if (!format_->wiki && !has(crawl_.start_urls, page.url) &&
        !txn.rules.judge(require_url(page.url), Depth::start().next()).accepted())
      return PassedOver::OutOfScope;
    if (!import_page(txn, page.url, page.result, page.time)) return PassedOver::NotNewer;
    const auto* fetched = std::get_if<Fetched>(&page.result);
    if (const Skip* skip = fetched != nullptr ? std::get_if<Skip>(&fetched->content) : nullptr)
      return skip->reason == SkipReason::Language ? PassedOver::OtherLanguage : PassedOver::OutOfScope;
    progress.pages += fetched != nullptr ? 1 : 0;
    progress.redirects += std::holds_alternative<Redirected>(page.result) ? 1 : 0;
    for (const std::string& url : page.alias_urls)
      progress.redirects += import_page(txn, url, Redirected{page.url}, page.time) ? 1 : 0;
    return std::nullopt;
  }

  ImportedFile& source_in(Counters& counters) const {
    ImportedFile* found = find_source<ImportedFile>(
        counters.sources, [&](const ImportedFile& file) { return file.identity == identity_; });
    return found != nullptr
               ? *found
               : std::get<ImportedFile>(counters.sources.emplace_back(ImportedFile{origin_, identity_}));
  }

  std::string name_;
  const ImportOptions& options_;
  InputFile file_;
  std::optional<ByteBuffer> input_;
  std::unique_ptr<ImportFormat> format_;
  std::uint64_t records_ = 0;
  std::uint64_t records_done_before_ = 0;
  bool ended_ = false;
  std::string damage_;

  std::unique_ptr<Store> store_;
  CrawlRecord crawl_;
  std::optional<Scope> scope_;
  std::optional<PagePipeline> pipeline_;
  std::string origin_;
  std::string identity_;
  ImportProgress progress_;
  std::deque<ConvertedPage> converted_;
  std::uint64_t committed_position_ = 0;
  std::future<void> commit_;  // Last, so that it ends before what it uses.
};

}  // namespace

ImportProgress import_file(const std::string& path, const ImportOptions& options) {
  return Importer(path, options).run();
}

}  // namespace wikicrawl

#include "importing/import_writer.h"

#include "frontier/imported_pages.h"
#include "rendering/stored_pages.h"

namespace wikicrawl {
namespace {

/// A dump has no date and takes days to write, so a refresh reads the changes from this long before its
/// newest revision.
constexpr std::int64_t kDumpMarginSeconds = 14 * 86400;

}  // namespace

ImportWriter::ImportWriter(Store& store, const CrawlRecord& crawl, const BatchReader& file, FileSet files,
                           std::string origin, const ImportedPage& first,
                           const std::function<bool()>& should_stop)
    : store_(store),
      crawl_(crawl),
      file_(file),
      files_(std::move(files)),
      scope_(crawl.settings.scope),
      origin_(std::move(origin)),
      identity_(digest(first.url + first.title + std::to_string(first.time))),
      whole_dump_(*store.snapshot(), file, files_, origin_, listing_subject(crawl.settings),
                  files_.is_whole_wiki() || file.format().says_it_is_whole, should_stop) {
  Sources sources = store.snapshot()->counters().sources;
  const ImportedFile& earlier = source_in(sources);
  if (earlier.size != file.size() || file.size() == 0) return;
  is_known_whole_ = earlier.is_whole_wiki;
  // With other namespaces, or newly vouched for, the file is read from its start. So is one that a release
  // without raw pages has begun, which left no subject.
  const bool is_same_task = earlier.subject == listing_subject(crawl.settings) &&
                            (earlier.is_whole_wiki || !files_.is_whole_wiki());
  if (earlier.state == SourceState::Running && is_same_task && whole_dump_.may_resume())
    records_done_before_ = earlier.records_done;
  is_at_start_ = records_done_before_ == 0;
}

WikiSettings ImportWriter::take_settings(const Wiki& wiki, const WikiSettings& seen) {
  WikiSettings stored = store_.snapshot()->wiki_settings(wiki);
  if (seen.source == WikiSettings::Source::None || whole_dump_.is_older_than_store()) return stored;
  new_settings_.emplace(wiki, seen);
  return updated_settings(std::move(stored), seen);
}

void ImportWriter::commit(const std::deque<ConvertedPage>& pages, const ReadPosition& position) {
  const FrontierRules rules{
      [&](const Url& url, Depth depth) { return scope_.decide(url, depth, crawl_.sites, crawl_.wikis); }};
  for (const ConvertedPage& page : pages) newest_edit_ = std::max(newest_edit_, page.current_until);
  ImportProgress progress;
  std::vector<std::pair<log::Level, std::string>> log_lines;
  store_.write([&](Transaction& store) {
    progress = progress_;
    CrawlTransaction txn(store, rules);
    const Counters before = txn.counters;
    if (new_settings_) txn.render_inputs.put_settings(new_settings_->first, new_settings_->second);
    for (const ConvertedPage& page : pages) {
      const auto why = write_page(txn, page, progress);
      if (why) ++progress.passed_over[describe(*why)];
      if (why) log::debug("skipped {}: {}", page.url, describe(*why));
    }
    write_raw_pages(txn, pages);
    whole_dump_.note_pages(txn, pages, is_at_start_);
    update_source(txn, position, progress);
    if (position.ended) finish_file(txn, position, progress);
    outdate_renderings(txn, before);
    log_lines = std::move(txn.log_lines);
    txn.save();
    store.put_crawl(crawl_);
  });
  for (const auto& [level, line] : log_lines) log::write(level, line);
  progress_ = std::move(progress);
  is_at_start_ = false;
  new_settings_.reset();
}

void ImportWriter::write_raw_pages(CrawlTransaction& txn, const std::deque<ConvertedPage>& pages) const {
  Strings keys;
  for (const ConvertedPage& page : pages) {
    if (page.raw) keys.push_back(page.raw->key);
  }
  txn.store.prefetch_raw_pages(keys);
  for (const ConvertedPage& page : pages) {
    if (page.raw && !whole_dump_.is_outdated(txn, *page.raw))
      txn.render_inputs.put(*page.raw, whole_dump_.overrules_until(newest_edit_));
  }
}

std::optional<PassedOver> ImportWriter::write_page(CrawlTransaction& txn, const ConvertedPage& page,
                                                   ImportProgress& progress) const {
  if (page.revisions_without_text > 0)
    progress.passed_over["revisions without their text"] += page.revisions_without_text;
  if (page.passed_over == PassedOver::Unreadable) {
    // A crawl's WARC often has a good response beside a cut one.
    const bool is_made_up_for = file_.format().source() == Provenance::Warc && txn.store.page(page.url);
    if (!page.url.empty() && !is_made_up_for)
      import_page(txn, page.url, Failed{"it cannot be read in " + files_.name()}, page.current_until);
    progress.has_lost_pages |= page.url.empty();
  }
  if (page.passed_over) return page.passed_over;
  if (!file_.format().wiki && !has(crawl_.start_urls, page.url) &&
      !txn.rules.judge(require_url(page.url), Depth::start().next()).accepted())
    return PassedOver::OutOfScope;
  if (whole_dump_.is_outdated(txn.store, page) ||
      !import_page(txn, page.url, page.result, page.current_until, whole_dump_.overrules_until(newest_edit_)))
    return PassedOver::NotNewer;

  const auto* fetched = std::get_if<Fetched>(&page.result);
  if (const Skip* skip = fetched != nullptr ? std::get_if<Skip>(&fetched->content) : nullptr)
    return skip->reason == SkipReason::Language ? PassedOver::OtherLanguage : PassedOver::OutOfScope;
  progress.pages += fetched != nullptr ? 1 : 0;
  progress.redirects += std::holds_alternative<Redirected>(page.result) ? 1 : 0;
  for (const std::string& url : page.alias_urls)
    progress.redirects += import_page(txn, url, Redirected{page.url, 0, true}, page.current_until) ? 1 : 0;
  return std::nullopt;
}

void ImportWriter::outdate_renderings(CrawlTransaction& txn, const Counters& before) const {
  const RenderState& state = txn.counters.rendering;
  const auto is_own_listing = [&](const PageListing& listing) { return listing.origin == origin_; };
  if (ChangeFeed* feed = txn.listings.find_feed(origin_);
      feed != nullptr && find_source<PageListing>(txn.counters.sources, is_own_listing) != nullptr)
    feed->needs_comparison |=
        txn.counters.last_change != before.last_change || state.generation() != before.rendering.generation();
  if (state.pages > 0 && txn.counters.last_change != before.last_change)
    txn.render_inputs.note_changes(RenderInputs::Anything);
  if (has_all_templates(crawl_.settings, txn.counters, origin_) !=
      has_all_templates(crawl_.settings, before, origin_))
    txn.render_inputs.note_change(RenderInputs::NonArticles, kHashOfHavingAllTemplates);
  if (state.has_templates && txn.store.crawl().settings.only_lang != crawl_.settings.only_lang)
    txn.render_inputs.note_changes(RenderInputs::NonArticles);
}

ImportedFile& ImportWriter::source_in(Sources& sources) const {
  ImportedFile* found = find_source<ImportedFile>(sources, [&](const ImportedFile& file) {
    return file.identity == identity_ && file.origin == origin_;
  });
  return found != nullptr ? *found
                          : std::get<ImportedFile>(sources.emplace_back(ImportedFile{origin_, identity_}));
}

void ImportWriter::update_source(CrawlTransaction& txn, const ReadPosition& position,
                                 const ImportProgress& progress) const {
  ImportedFile& source = source_in(txn.counters.sources);
  if (is_at_start_ && source.state != SourceState::Done && !source.name.empty()) {
    // Dumps of different months can begin with the same page.
    ImportedFile unfinished = source;
    unfinished.identity.clear();
    txn.counters.sources.emplace_back(std::move(unfinished));
  }
  source.newest_edit = std::max(is_at_start_ ? 0 : source.newest_edit, newest_edit_);
  source.records_done = std::max(position.records, position.ended ? 0 : records_done_before_);
  source.size = file_.size();
  source.bytes_read = position.ended ? 0 : position.file_bytes;
  source.pages = txn.store.page_count();
  source.name = files_.name();
  const std::string subject = listing_subject(crawl_.settings);
  if (records_done_before_ == 0) {
    source.is_whole_wiki = files_.is_whole_wiki() || (is_known_whole_ && source.subject == subject) ||
                           (file_.format().says_it_is_whole && subject == listing_subject({}));
    source.subject = subject;
  }
  if (progress.has_lost_pages || !file_.format().why_not_whole.empty()) source.is_whole_wiki = false;
  files_.note_awaited_files(txn.counters.sources, source);
  if (!position.ended) {
    source.state = SourceState::Running;
    source.failure = files_.name() + " is not imported to its end";
    return;
  }
  source.state = position.damage.empty() ? SourceState::Done : SourceState::Failed;
  const std::string flaw = position.damage.empty() ? file_.format().why_not_whole : "is cut or damaged";
  source.failure = flaw.empty() ? "" : files_.name() + " " + flaw;
}

void ImportWriter::finish_file(CrawlTransaction& txn, const ReadPosition& position,
                               ImportProgress& progress) const {
  ImportedFile& source = source_in(txn.counters.sources);
  if (position.damage.empty() && !progress.has_lost_pages)
    progress.removed = whole_dump_.finish_file(txn, crawl_.wikis, source.newest_edit);
  source.pages = txn.store.page_count();
  if (crawl_.sites.size() > 1) {
    source.pages = 0;
    txn.store.scan_pages([&, prefix = origin_ + "/"](const PageHead& head) {
      source.pages += head.url.starts_with(prefix) ? 1 : 0;
    });
  }
  for (ImportedFile* file : all_of_type<ImportedFile>(txn.counters.sources)) {
    if (progress.removed > 0 && file->origin == origin_) file->pages = source.pages;
  }
  ChangeFeed& feed = txn.listings.feed(origin_);
  const std::int64_t since = source.newest_edit - kDumpMarginSeconds;
  if (feed.since == 0 || (progress.pages > 0 && since < feed.since)) feed.since = since;
}

}  // namespace wikicrawl

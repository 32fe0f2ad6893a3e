#include "frontier/review.h"

#include "model/accounting.h"

namespace wikicrawl {
namespace {

void reorder_queue(CrawlTransaction& txn) {
  txn.store.for_each_in_state(UrlState::Queued, [&](const UrlRecord& before) {
    if (before.listing || before.conditional || before.is_text_request()) return;
    UrlRecord after = before;
    after.preferred = txn.queue.judge(before).preferred;
    if (after.preferred != before.preferred) txn.urls.write(&before, after);
  });
}

/// Arranges a full comparison after a change of login. Another account sees other pages and other changes, so
/// this run compares them all.
void review_for_new_reader(CrawlTransaction& txn) {
  for (ChangeFeed* feed : all_of_type<ChangeFeed>(txn.counters.sources)) {
    txn.log_lines.emplace_back(log::Level::Info,
                               "the login has changed, so all pages of " + feed->origin + " are compared");
    feed->is_stale = true;
    feed->refresh = RefreshStage::Begun;
    feed->run_before_refresh = txn.counters.last_run;
  }
  retry(txn, UrlState::Failed);
  retry(txn, UrlState::Missing);
}

}  // namespace

void reconsider(CrawlTransaction& txn, const std::function<bool(const UrlRecord&)>& select) {
  txn.store.for_each_in_state(UrlState::Skipped, [&](const UrlRecord& before) {
    if (!select(before)) return;
    const Decision decision = txn.queue.judge(before);
    if (before.answered && (!decision.accepted() || decision.links_only)) return;
    UrlRecord after = before;
    txn.queue.apply(decision, after);
    if (after.skip != before.skip || after.reason != before.reason) txn.urls.write(&before, after);
  });
}

void apply_new_settings(CrawlTransaction& txn, const CrawlSettings& before, const CrawlRecord& crawl) {
  const CrawlSettings& now = crawl.settings;
  // robots.txt has not arrived yet, so only the scope judges here.
  const auto excludes_it = [&](const UrlRecord& record) { return !txn.queue.judge(record).accepted(); };
  if (before.scope != now.scope || before.agent != now.agent) {
    reconsider(txn, [&](const UrlRecord& record) {
      if (record.skip == SkipReason::Robots) return before.agent != now.agent || excludes_it(record);
      return !record.answered || record.skip == SkipReason::LinksOnly || record.skip == SkipReason::Namespace;
    });
  }
  if (before.scope.links == LinkScope::Internal && now.scope.links != LinkScope::Internal &&
      txn.store.page_count() > 0) {
    txn.log_lines.emplace_back(log::Level::Warning,
                               "the stored pages' links to other sites were not kept. 'wikicrawl reextract' "
                               "adds them, with no request.");
  }
  if (now.fetches_wikitext && !before.fetches_wikitext) {
    // A listing so far has left out the templates.
    for (PageListing* listing : all_of_type<PageListing>(txn.counters.sources)) {
      listing->is_complete = false;
      listing->run = {};
    }
  }
  const auto filters = [](const CrawlSettings& settings) {
    return std::tie(settings.categories, settings.scope.include, settings.scope.exclude,
                    settings.scope.max_depth);
  };
  if (filters(before) != filters(now) && txn.counters.rendering.pages > 0)
    txn.render_inputs.note_changes(RenderInputs::Anything);
  if (before.only_lang != now.only_lang && txn.counters.rendering.has_templates)
    txn.render_inputs.note_changes(RenderInputs::NonArticles);
  if (before.only_lang != now.only_lang)
    reconsider(txn, [](const UrlRecord& record) { return record.skip == SkipReason::Language; });
  if (now.includes_noindex && !before.includes_noindex)
    reconsider(txn, [](const UrlRecord& record) { return record.skip == SkipReason::Noindex; });
  if (before.login.user != now.login.user || before.login.has_credentials() != now.login.has_credentials())
    review_for_new_reader(txn);
  if (before.scope.prefer != now.scope.prefer) reorder_queue(txn);
  if (!before.categories.empty() && now.categories.empty()) {
    // A --category crawl follows no links, so the start pages are needed again.
    for (const std::string& url : crawl.start_urls)
      txn.queue.requeue(txn.store.resolve_redirects(txn.store.find_url(url)));
    reconsider(txn, [](const UrlRecord& record) { return record.skip == SkipReason::NotInCategory; });
  }
}

void move_inside(CrawlTransaction& txn, const Strings& sites) {
  const auto for_each_url = [&](const std::function<void(const UrlRecord&)>& visit) {
    for (const UrlState state : {UrlState::Queued, UrlState::Stored, UrlState::Redirect, UrlState::Skipped,
                                 UrlState::Gone, UrlState::Failed})
      txn.store.for_each_in_state(state, visit);
  };
  std::set<UrlId> moved;
  for_each_url([&](const UrlRecord& before) {
    if (!before.is_outside() || !has(sites, require_url(before.url).authority())) return;
    // An outside page was fetched by other rules than a wiki's, so it starts over.
    txn.pages.erase(before.id);
    txn.links.erase(before.id);
    UrlRecord after{.id = before.id,
                    .url = before.url,
                    .depth = Depth::unlinked(),
                    .referrer = before.referrer,
                    .queue = before.queue};
    txn.queue.apply(txn.queue.judge(after), after);
    txn.urls.write(&before, after);
    moved.insert(before.id);
  });
  if (moved.empty()) return;

  for_each_url([&](const UrlRecord& page) {
    if (moved.contains(page.target)) txn.queue.lower_depth(page.target, page.depth, page.id);
    for (const UrlId link : txn.store.links(page.id)) {
      if (moved.contains(link)) txn.queue.lower_depth(link, page.depth.next(), page.id);
    }
  });
}

std::uint64_t retry(CrawlTransaction& txn, UrlState state) {
  const std::vector<UrlId> ids = txn.store.urls_in_state(state);
  if (ids.empty()) return 0;
  // The redirect that led to such a page may have been the fault, as one to a maintenance page is.
  std::vector<UrlId> redirects = txn.store.urls_in_state(UrlState::Redirect);
  std::erase_if(redirects, [&](UrlId id) { return txn.store.resolve_redirects(id).state != state; });
  for (const UrlId id : redirects) txn.queue.requeue(txn.store.url(id));
  for (const UrlId id : ids) txn.queue.requeue(txn.store.url(id));
  return ids.size() + redirects.size();
}

void retry_behind(CrawlTransaction& txn) {
  if (txn.counters.behind == 0) return;
  txn.store.for_each_in_state(UrlState::Stored, [&](const UrlRecord& record) {
    if (is_behind(record)) txn.queue.requeue(record);
  });
}

std::uint64_t retry_unreachable(CrawlTransaction& txn) {
  std::uint64_t count = 0;
  txn.store.for_each_in_state(UrlState::Skipped, [&](const UrlRecord& record) {
    if (record.skip != SkipReason::Unreachable) return;
    txn.queue.requeue(record);
    ++count;
  });
  return count;
}

}  // namespace wikicrawl

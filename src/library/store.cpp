#include "wikicrawl/store.h"

#include "base/error.h"
#include "frontier/review.h"
#include "library/render_job.h"
#include "repair/repair.h"
#include "store/check.h"
#include "store/privacy.h"

namespace wikicrawl {
namespace {

void log_repair(const RepairReport& report, const std::string& location) {
  log::info("{} {}: it has {}, of which {} had to be rebuilt.",
            report.was_converted ? "converted" : "repaired", location, counted(report.pages, "page"),
            with_commas(report.rebuilt_pages));
  const std::size_t queued = report.lost_pages.size() + report.lost_originals.size();
  if (queued + report.lost_urls > 0) {
    log::warn(
        "lost: {}, the original of {}, and the records of {}. Run 'wikicrawl refresh' to fetch them again.",
        counted(report.lost_pages.size(), "page"), counted(report.lost_originals.size(), "other page"),
        counted(report.lost_urls, "other URL"));
  } else if (!report.has_lost_templates) {
    log::info("no page was lost.");
  }
  for (const std::string& note : report.notes) log::warn("{}", note);
  if (!report.damaged_file.empty())
    log::info("the {} file is kept as {}. Delete it when you no longer need it.",
              report.was_converted ? "old" : "damaged", report.damaged_file);
}

}  // namespace

struct KeepPrivate::State {
  UmaskScope scope;
};

KeepPrivate::KeepPrivate(const std::string& store, bool may_be_damaged) : state_(std::make_unique<State>()) {
  may_be_damaged ? inherit_permissions(store) : keep_private(store);
}

KeepPrivate::~KeepPrivate() = default;

std::uint64_t retry_failures(const std::string& store, bool gone) {
  const KeepPrivate guard(store);
  std::uint64_t queued = 0;
  open_store(store, Access::Write)->write([&](Transaction& transaction) {
    const FrontierRules no_rules;
    CrawlTransaction txn(transaction, no_rules);
    queued = retry(txn, UrlState::Failed) + retry(txn, UrlState::Missing) + retry_unreachable(txn) +
             (gone ? retry(txn, UrlState::Gone) : 0);
    txn.save();
  });
  return queued;
}

void check_store(const std::string& store, const std::function<void(const std::string&)>& on_damage,
                 const Observer& observer) {
  const Call call(observer);
  inherit_permissions(store);
  const auto opened = open_store(store, Access::Read);
  const auto snapshot = opened->snapshot();
  std::uint64_t findings = 0;
  check_store(*snapshot, {[&](const std::string& damage) {
                            ++findings;
                            if (on_damage) on_damage(printable(damage));
                          },
                          [&](const char* part, std::uint64_t done) {
                            call.report({Progress::Stage::Checking, done, 0,
                                         fmt::format("checking {}: {}", part, with_commas(done))});
                          }});
  if (findings > 0)
    fail_damaged(fmt::format("{} is damaged in {}", store, counted(findings, "place")),
                 "Run 'wikicrawl repair', or restore a backup.");
  log::info("{} is sound: {}, {}.", store, counted(snapshot->page_count(), "page"),
            counted(snapshot->counters().last_id, "URL"));
}

RepairReport repair_store(const std::string& store, const std::string& new_store, const Observer& observer) {
  const Call call(observer);
  inherit_permissions(store);
  RepairReport report = rebuild_store(store, new_store, [&](const char* stage, std::uint64_t done) {
    call.report({Progress::Stage::Repairing, done, 0, fmt::format("{}: {}", stage, with_commas(done))});
  });
  if (!report.was_damaged && !report.was_converted) {
    log::info("{} is sound, and was left as it is.", store);
    return report;
  }
  const std::string& repaired = new_store.empty() ? store : new_store;
  log_repair(report, repaired);
  // Pages from wikitext are rebuilt without their templates.
  if (report.rebuilt_pages > 0 && !report.has_lost_templates)
    report.stopped = run_rendering(repaired, call).stopped;
  return report;
}

std::uint64_t copy_store(const std::string& from, const std::string& to, const Observer& observer) {
  const Call call(observer);
  keep_private(from);
  return copy_records(from, to, [&](std::uint64_t bytes) {
    call.report({Progress::Stage::Copying, bytes, 0, format_bytes(bytes) + " copied"});
  });
}

std::uint64_t back_up_store(const std::string& store, const std::string& folder) {
  const KeepPrivate guard(store);
  return back_up_records(store, folder);
}

Sizes compact_store(const std::string& store) {
  const KeepPrivate guard(store);
  return compact_records(store);
}

}  // namespace wikicrawl

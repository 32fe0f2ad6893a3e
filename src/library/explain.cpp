#include "wikicrawl/explain.h"

#include "base/files.h"
#include "crawl/explain.h"
#include "crawl/settings.h"

namespace wikicrawl {
namespace {

const char* state_name(const std::optional<UrlRecord>& record) {
  constexpr std::array kNames{"queued", "stored", "redirect", "skipped", "gone",
                              "failed", "read",   "missing",  "wanted",  "held"};
  return record ? kNames.at(static_cast<std::size_t>(record->state)) : "unseen";
}

std::string fate_of(const UrlRecord& record) {
  std::string fate = state_name(record);
  if (record.attempts > 0 && record.state != UrlState::Stored)
    fate += " after " + counted(record.attempts, "attempt");
  return record.reason.empty() ? fate : fate + ": " + record.reason;
}

std::string history_of(const UrlFindings& explanation) {
  if (!explanation.record) return "no crawled page links to it";
  if (explanation.redirect_target)
    return fmt::format("it redirects to {} ({})", explanation.redirect_target->url,
                       fate_of(*explanation.redirect_target));
  const std::string fate = fate_of(*explanation.record);
  return explanation.duplicate_of ? fate + ", with the same text as " + *explanation.duplicate_of : fate;
}

}  // namespace

Explanation explain(std::string_view url, const CrawlOptions& options, const std::string& robots) {
  const Url address = Url::parse(url).value_or(require_url(url));
  const auto store = store_exists(options.store) ? open_store(options.store, Access::Read) : nullptr;
  const auto snapshot = store ? store->snapshot() : nullptr;
  const CrawlSettings settings =
      with_options(snapshot ? snapshot->crawl().settings : CrawlSettings{}, options);
  const UrlFindings found = explain_url(address, snapshot.get(), settings,
                                        robots.empty() ? std::nullopt : std::optional(read_file(robots)));
  return {.url = found.url,
          .allowed = found.allowed,
          .reason = found.reason,
          .robots = found.robots,
          .state = state_name(found.record),
          .history = history_of(found),
          .depth = found.record ? found.record->depth.links_from_start() : std::nullopt,
          .linked_from = found.linked_from,
          .redirects_to = found.redirect_target ? found.redirect_target->url : ""};
}

}  // namespace wikicrawl

#include "corpus/degraded_pages.h"

#include <fmt/format.h>

#include <map>

namespace wikicrawl {
namespace {

std::string commonest_failure(const Snapshot& snapshot, const RenderState& state) {
  std::size_t heads_left = 5000;
  std::size_t pages_left = 20;
  std::map<std::string, std::uint64_t> pages_with;
  snapshot.scan_pages_after(0, [&](const PageHead& head) {
    if (head.rendering.is_degraded && head.rendering.has_problems && state.is_current(head.rendering)) {
      --pages_left;
      for (const RenderProblem& problem : snapshot.article(head).render_problems) {
        if (problem.kind == RenderProblem::Kind::MissingTemplate) {
          ++pages_with["the lack of " + problem.detail];
        } else if (problem.is_error() || ByteSet("<#").span(problem.detail) > 0) {
          ++pages_with["'" + problem.detail + "'"];
        }
      }
    }
    return --heads_left > 0 && pages_left > 0;
  });
  const auto most = std::ranges::max_element(pages_with, {}, [](const auto& cause) { return cause.second; });
  return most == pages_with.end() ? "" : most->first;
}

}  // namespace

DegradedPages count_degraded_pages(const Snapshot& snapshot, const Status& status,
                                   std::optional<double> max_percent) {
  const Counters& counters = status.counters;
  DegradedPages pages{.unrendered = counters.rendering.unrendered(),
                      .failed = counters.rendering.degraded() + counters.degraded_html_pages,
                      .stale = counters.stale_pages,
                      .of = status.pages};
  pages.max_percent =
      max_percent.value_or(status.crawl.settings.max_degraded_percent.value_or(pages.max_percent));
  if (pages.are_too_many() && counters.rendering.degraded() > 0)
    pages.example = commonest_failure(snapshot, counters.rendering);
  return pages;
}

std::string describe(const DegradedPages& pages) {
  Strings causes;
  if (pages.unrendered > 0)
    causes.push_back(with_commas(pages.unrendered) + " not rendered yet (run 'wikicrawl reextract')");
  if (pages.failed > 0)
    causes.push_back(fmt::format("{} with a failed call or a missing template{} (see 'wikicrawl quality')",
                                 with_commas(pages.failed),
                                 pages.example.empty() ? "" : ", such as " + pages.example));
  if (pages.stale > 0)
    causes.push_back(with_commas(pages.stale) +
                     " stale, as a template has changed (each refresh asks again)");
  return fmt::format("{} of {} degraded, which is over max-degraded-percent {}: {}.",
                     with_commas(pages.count()), counted(pages.of, "page"), pages.max_percent,
                     join(causes, "; "));
}

}  // namespace wikicrawl

#include "corpus/quality.h"

#include <array>

#include "base/sorter.h"
#include "corpus/dictionary.h"

namespace wikicrawl {
namespace {

/// In the order of RenderProblem::Kind, and then those of dictionary pages.
constexpr std::array kFindingLists{&Quality::lua_errors,        &Quality::limits,
                                   &Quality::missing_templates, &Quality::unanswered,
                                   &Quality::unknown_headings,  &Quality::unknown_table_headers};
constexpr std::uint64_t kUnknownHeadings = 4;

void add_entries_without_sense(const PageHead& head, Quality::Finding& finding) {
  if (head.entry_notes.entries_without_sense == 0) return;
  finding.count += head.entry_notes.entries_without_sense;
  if (finding.pages++ == 0 || head.url < finding.example_url)
    std::tie(finding.example_title, finding.example_url) = std::tie(head.title, head.url);
}

void keep_commonest(std::vector<Quality::Finding>& findings, std::size_t limit) {
  std::ranges::sort(findings, [](const auto& left, const auto& right) {
    return std::tie(right.count, left.detail) < std::tie(left.count, right.detail);
  });
  findings.resize(std::min(findings.size(), limit));
}

}  // namespace

Quality read_quality(const Snapshot& snapshot, std::size_t limit) {
  const RenderState state = snapshot.render_state();
  Quality quality{.wikitext_pages = state.pages,
                  .unrendered_pages = state.unrendered(),
                  .failed_pages = state.degraded() + snapshot.counters().degraded_html_pages,
                  .render_errors = state.errors};
  // Messages can name their page, so there may be millions.
  Sorter by_problem;
  EntryCensus census(snapshot);
  snapshot.scan_pages([&](const PageHead& head) {
    census.add(head);
    add_entries_without_sense(head, quality.entries_without_sense);
    const bool has_render_problems = head.rendering.has_problems && state.is_current(head.rendering);
    const auto add = [&](std::uint64_t kind, const std::string& detail, std::uint64_t count) {
      by_problem.add(number_key(kind, 1) + detail + '\0' + head.url, number_key(count) + head.title);
    };
    if (head.rendering.is_degraded && !is_from_wikitext(head.source))
      add(0, "the wiki shows a script's error or a missing template", 1);
    if (!has_render_problems && !head.entry_notes.has_unknown_parts) return;
    const Article article = snapshot.article(head);
    for (const RenderProblem& problem : article.render_problems) {
      if (has_render_problems) add(static_cast<std::uint64_t>(problem.kind), problem.detail, problem.count);
    }
    for (const std::string& heading : article.unknown_parts.headings) add(kUnknownHeadings, heading, 1);
    for (const std::string& header : article.unknown_parts.table_headers)
      add(kUnknownHeadings + 1, header, 1);
  });
  const EntryCensus::Count count = census.total();
  quality.dictionary_pages = count.pages;
  quality.pages_without_entry = {"", count.without_entry, count.without_entry, count.example_url,
                                 count.example_title};
  by_problem.for_each([&](std::string_view key, std::string_view value) {
    constexpr std::string_view kSeparator("\0", 1);
    std::vector<Quality::Finding>& findings = quality.*kFindingLists.at(read_number(key.substr(0, 1)));
    const std::string_view detail = before(key.substr(1), kSeparator);
    if (findings.empty() || findings.back().detail != detail) {
      if (findings.size() / 2 > limit) keep_commonest(findings, limit);
      findings.push_back({std::string(detail), 0, 0, std::string(after(key.substr(1), kSeparator)),
                          std::string(value.substr(sizeof(std::uint64_t)))});
    }
    findings.back().count += read_number(value.substr(0, sizeof(std::uint64_t)));
    ++findings.back().pages;
  });
  for (const auto list : kFindingLists) keep_commonest(quality.*list, limit);
  return quality;
}

}  // namespace wikicrawl

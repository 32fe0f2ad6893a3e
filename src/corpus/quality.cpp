#include "corpus/quality.h"

#include "base/sorter.h"

namespace wikicrawl {
namespace {

void keep_commonest(std::vector<Quality::Finding>& findings, std::size_t limit) {
  std::ranges::sort(findings, [](const auto& left, const auto& right) {
    return std::tie(right.count, left.detail) < std::tie(left.count, right.detail);
  });
  findings.resize(std::min(findings.size(), limit));
}

}  // namespace

Quality read_quality(const Snapshot& snapshot, std::size_t limit) {
  Quality quality{snapshot.render_state()};
  // Messages can name their page, so there may be millions.
  Sorter by_problem;
  snapshot.scan_pages([&](const PageHead& head) {
    if (!head.rendering.has_problems || !quality.state.is_current(head.rendering)) return;
    for (const RenderProblem& problem : snapshot.article(head).render_problems)
      by_problem.add(
          number_key(static_cast<std::uint64_t>(problem.kind), 1) + problem.detail + '\0' + head.url,
          number_key(problem.count) + head.title);
  });
  by_problem.for_each([&](std::string_view key, std::string_view value) {
    constexpr std::string_view kSeparator("\0", 1);
    std::vector<Quality::Finding>& findings = quality.findings.at(read_number(key.substr(0, 1)));
    const std::string_view detail = before(key.substr(1), kSeparator);
    if (findings.empty() || findings.back().detail != detail) {
      if (findings.size() / 2 > limit) keep_commonest(findings, limit);
      findings.push_back({std::string(detail), 0, 0, std::string(after(key.substr(1), kSeparator)),
                          std::string(value.substr(sizeof(std::uint64_t)))});
    }
    findings.back().count += read_number(value.substr(0, sizeof(std::uint64_t)));
    ++findings.back().pages;
  });
  for (std::vector<Quality::Finding>& findings : quality.findings) keep_commonest(findings, limit);
  return quality;
}

}  // namespace wikicrawl

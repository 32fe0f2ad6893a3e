#include "corpus/quality.h"

#include <fmt/format.h>

#include <array>

#include "base/sorter.h"
#include "corpus/dictionary.h"
#include "corpus/form_check.h"

namespace wikicrawl {
namespace {

/// In the order of RenderProblem::Kind, and then those of dictionary pages.
constexpr std::array kFindingLists{
    &Quality::lua_errors,   &Quality::limits,           &Quality::missing_templates,
    &Quality::unanswered,   &Quality::unknown_headings, &Quality::unknown_table_headers,
    &Quality::unread_words, &Quality::forms_not_listed, &Quality::forms_not_confirmed};
/// In the order of WordRule.
constexpr std::array kWordCounts{&Quality::TableWords::forms,       &Quality::TableWords::headers,
                                 &Quality::TableWords::notes,       &Quality::TableWords::pronouns,
                                 &Quality::TableWords::auxiliaries, &Quality::TableWords::transliterations,
                                 &Quality::TableWords::unread};
constexpr std::uint64_t kUnknownHeadings = 4;
constexpr std::uint64_t kUnreadWords = 6;
constexpr std::uint64_t kFormsNotListed = 7;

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

/// Counts findings on the disk. Messages can name their page, so there may be millions.
class FindingCounter {
 public:
  void add(std::uint64_t list, std::string_view detail, const PageHead& page, std::uint64_t count,
           std::string_view text = "") {
    by_detail_.add(fmt::format("{1}{2}{0}{3}{0}{4}", '\0', number_key(list, 1), detail, page.url, text),
                   number_key(count) + page.title);
  }

  void finish(Quality& quality, std::size_t limit) const {
    constexpr std::string_view kSeparator("\0", 1);
    std::string last_url;
    by_detail_.for_each([&](std::string_view key, std::string_view value) {
      const std::uint64_t list = read_number(key.substr(0, 1));
      std::vector<Quality::Finding>& findings = quality.*kFindingLists.at(list);
      const std::string_view detail = before(key.substr(1), kSeparator);
      const std::string_view place = after(key.substr(1), kSeparator);
      const std::string_view url = before(place, kSeparator);
      const bool is_new = findings.empty() || findings.back().detail != detail;
      if (is_new && findings.size() / 2 > limit) keep_commonest(findings, limit);
      if (is_new)
        findings.push_back({std::string(detail), 0, 0, std::string(url),
                            std::string(value.substr(sizeof(std::uint64_t))),
                            std::string(after(place, kSeparator))});
      const std::uint64_t count = read_number(value.substr(0, sizeof(std::uint64_t)));
      findings.back().count += count;
      quality.totals.at(list).count += count;
      quality.totals.at(list).findings += is_new ? 1 : 0;
      findings.back().pages += std::exchange(last_url, url) != url || is_new ? 1 : 0;
    });
    for (const auto list : kFindingLists) keep_commonest(quality.*list, limit);
  }

 private:
  Sorter by_detail_;
};

void add_unknown_parts(const UnknownParts& unknown, const PageHead& head, FindingCounter& findings,
                       Quality& quality) {
  for (const std::string& heading : unknown.headings) findings.add(kUnknownHeadings, heading, head, 1);
  for (const std::string& header : unknown.table_headers) findings.add(kUnknownHeadings + 1, header, head, 1);
  for (const UnreadWords& words : unknown.unread_words)
    findings.add(kUnreadWords, words.kind, head, words.count, words.example);
  const std::vector<std::uint32_t>& counts = unknown.table_words.by_rule;
  for (std::size_t i = 0; i < std::min(counts.size(), kWordCounts.size()); ++i)
    quality.table_words.*kWordCounts.at(i) += counts[i];
}

void add_page(const Snapshot& snapshot, const RenderState& state, const PageHead& head,
              FindingCounter& findings, Quality& quality) {
  add_entries_without_sense(head, quality.entries_without_sense);
  const bool has_render_problems = head.rendering.has_problems && state.is_current(head.rendering);
  if (head.rendering.is_degraded && !is_from_wikitext(head.source))
    findings.add(0, "the wiki shows a script's error or a missing template", head, 1);
  if (!has_render_problems && !head.entry_notes.has_unknown_parts) return;
  const Article article = snapshot.article(head);
  for (const RenderProblem& problem : article.render_problems) {
    if (has_render_problems)
      findings.add(static_cast<std::uint64_t>(problem.kind), problem.detail, head, problem.count);
  }
  add_unknown_parts(article.unknown_parts, head, findings, quality);
}

}  // namespace

Quality quality_of_page(const Snapshot& snapshot, const PageHead& head) {
  constexpr std::size_t kMostOfAKind = 100;
  Quality quality;
  FindingCounter findings;
  add_page(snapshot, snapshot.counters().rendering, head, findings, quality);
  findings.finish(quality, kMostOfAKind);
  return quality;
}

Quality read_quality(const Snapshot& snapshot, std::size_t limit) {
  const RenderState state = snapshot.render_state();
  Quality quality{.wikitext_pages = state.pages,
                  .unrendered_pages = state.unrendered(),
                  .failed_pages = state.degraded() + snapshot.counters().degraded_html_pages,
                  .render_errors = state.errors};
  FindingCounter findings;
  EntryCensus census(snapshot);
  snapshot.scan_pages([&](const PageHead& head) {
    census.add(head);
    add_page(snapshot, state, head, findings, quality);
  });
  check_forms(snapshot, [&](const FormMismatch& mismatch) {
    findings.add(kFormsNotListed + (mismatch.is_listed ? 1 : 0), mismatch.kind,
                 snapshot.page_of(mismatch.lemma_page).value(), 1, mismatch.form);
  });
  const EntryCensus::Count count = census.total();
  quality.dictionary_pages = count.pages;
  quality.pages_without_entry = {"", count.without_entry, count.without_entry, count.example_url,
                                 count.example_title};
  findings.finish(quality, limit);
  return quality;
}

}  // namespace wikicrawl

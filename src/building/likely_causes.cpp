#include "building/likely_causes.h"

#include <fmt/format.h>

#include "base/clock.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kMostOfAKind = 5;

using Ranked = std::vector<std::pair<std::uint64_t, LikelyCause>>;

void add_best(Ranked ranked, std::vector<LikelyCause>& causes) {
  std::ranges::stable_sort(ranked, std::greater{}, &Ranked::value_type::first);
  for (auto& [weight, cause] : std::span(ranked).first(std::min(ranked.size(), kMostOfAKind)))
    causes.push_back(std::move(cause));
}

Ranked rank_templates(const Snapshot& snapshot, const Strings& unedited, std::uint64_t last_edit) {
  std::map<InputHash, std::uint64_t> readers;
  bool has_fetched_pages = false;  // Those do not tell what they have read.
  for (const std::string& url : without_repeats(unedited)) {
    const PageHead head = snapshot.page(url).value();
    has_fetched_pages |= !is_from_wikitext(head.source);
    for (const InputHash read : snapshot.article(head).all_reads()) ++readers[read];
  }
  Ranked ranked;
  const std::vector<TemplateEdit> edits = snapshot.template_edits();
  for (auto edit = edits.rbegin(); edit != edits.rend() && edit->number > last_edit; ++edit) {
    const std::uint64_t pages = std::max(readers[edit->hash], readers[hash_of_code(edit->hash)]);
    if (pages == 0 && !has_fetched_pages) continue;
    std::string evidence = edit->time != 0 ? "changed at " + iso_time(edit->time) : "deleted";
    if (pages > 0)
      evidence += fmt::format(", and read by {} of {} that changed without an edit", pages,
                              counted(without_repeats(unedited).size(), "sampled page"));
    ranked.push_back(
        {pages, {edit->title, edit->revision != 0 ? std::optional(edit->revision) : std::nullopt, evidence}});
  }
  return ranked;
}

}  // namespace

std::string LikelyCause::describe() const {
  return fmt::format("{}{} ({})", title, revision ? fmt::format(", revision {}", *revision) : "", evidence);
}

std::vector<LikelyCause> likely_causes(const Snapshot& snapshot, const PageDifferences& pages,
                                       std::uint64_t last_template_edit,
                                       const std::map<std::string, std::uint64_t>& words_by_page) {
  std::vector<LikelyCause> causes;
  add_best(rank_templates(snapshot, pages.unedited, last_template_edit), causes);
  // Where templates explain unedited pages, the sample of edited ones is all that may be blamed beside them.
  std::map<std::string, std::uint64_t> suspects =
      causes.empty() ? words_by_page : std::map<std::string, std::uint64_t>{};
  for (const std::string& url : pages.edited)
    suspects[url] = words_by_page.contains(url) ? words_by_page.at(url) : 0;
  if (causes.empty() && suspects.empty()) {
    for (const std::string& url : pages.unedited) suspects[url] = 0;
  }
  Ranked ranked;
  for (const auto& [url, words] : suspects) {
    const std::optional<PageHead> head = snapshot.page(url);
    ranked.push_back(
        {words,
         {url, head ? head->revision : std::nullopt,
          (head ? "changed" : "removed") + (words > 0 ? ", with " + counted(words, "word") : "")}});
  }
  add_best(std::move(ranked), causes);
  return causes;
}

Json causes_json(const std::vector<LikelyCause>& causes) {
  return objects_of(causes, [](const LikelyCause& cause, Json& item) {
    item.set("page", cause.title).set("revision", cause.revision).set("evidence", cause.evidence);
  });
}

}  // namespace wikicrawl

#include "frontier/render_input_table.h"

#include "store/record_format.h"
#include "wikitext/site_config.h"

namespace wikicrawl {
namespace {

constexpr std::string_view kListKey = "changed-inputs";
constexpr std::size_t kMostListed = 200'000;

std::vector<std::uint64_t> read_list(const Snapshot& store) {
  return decode<std::vector<std::uint64_t>>(store.value(kListKey));
}

}  // namespace

void RenderInputTable::put(const PackedRawPage& page, bool is_current) {
  if (store_.raw_page(page.key) == page.packed || (!is_current && revision_of(page) > page.revision)) return;
  store_.put_raw_page(page.key, page.packed);
  note_change(page.namespace_id == 0 ? RenderInputs::Anything : RenderInputs::NonArticles, page.hash);
  state_.has_templates |=
      page.namespace_id == wikitext::kTemplateNamespace || page.namespace_id == wikitext::kModuleNamespace;
}

std::optional<std::int64_t> RenderInputTable::revision_of(const PackedRawPage& page) const {
  const std::string stored = store_.raw_page(page.key);
  return stored.empty() ? std::nullopt : std::optional(unpack_raw_page(stored).revision);
}

void RenderInputTable::note_change(RenderInputs changed, InputHash hash) {
  state_.note_change(changed);
  if (state_.lists_changes) unsaved_.push_back(hash);
}

void RenderInputTable::note_changes(RenderInputs changed) {
  state_.note_change(changed);
  state_.lists_changes = false;
}

void RenderInputTable::note_edit(std::int64_t time) {
  if (time <= state_.newest_edit) return;
  state_.newest_edit = time;
  note_change(RenderInputs::Anything, kHashOfTheDate);
}

void RenderInputTable::restart_list() {
  unsaved_.clear();
  store_.put_value(kListKey, encode(unsaved_));
  state_.lists_changes = true;
}

std::optional<std::vector<InputHash>> RenderInputTable::listed_changes(const Snapshot& store) {
  if (!store.counters().rendering.lists_changes) return std::nullopt;
  const std::vector<std::uint64_t> list = read_list(store);
  return std::vector<InputHash>(list.begin(), list.end());
}

void RenderInputTable::save() {
  if (unsaved_.empty() || !state_.lists_changes) return;
  std::ranges::copy(read_list(store_), std::back_inserter(unsaved_));
  const std::vector<std::uint64_t> list = without_repeats(std::exchange(unsaved_, {}));
  state_.lists_changes = list.size() <= kMostListed;
  if (state_.lists_changes) store_.put_value(kListKey, encode(list));
}

}  // namespace wikicrawl

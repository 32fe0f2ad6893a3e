#include "frontier/render_input_table.h"

#include "store/record_format.h"
#include "wikitext/lua/code_comparison.h"
#include "wikitext/site_config.h"

namespace wikicrawl {
namespace {

constexpr std::string_view kListKey = "changed-inputs";
constexpr std::size_t kMostListed = 200'000;

bool is_template_or_module(const PackedRawPage& page) {
  return page.namespace_id == wikitext::kTemplateNamespace || page.namespace_id == wikitext::kModuleNamespace;
}

std::map<InputHash, std::uint64_t> read_list(const Snapshot& store) {
  const auto pairs = decode<std::vector<std::uint64_t>>(store.value(kListKey));
  std::map<InputHash, std::uint64_t> list;
  for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) list.emplace_hint(list.end(), pairs[i], pairs[i + 1]);
  return list;
}

}  // namespace

void RenderInputTable::put(const PackedRawPage& page, std::int64_t current_at) {
  const std::string stored = store_.raw_page(page.key);
  if (stored == page.packed) return;
  const RawPage old = stored.empty() ? RawPage{} : unpack_raw_page(stored);
  if (old.revision > page.revision && (current_at == 0 || old.time > current_at)) return;
  store_.put_raw_page(page.key, page.packed);
  note_change(page.namespace_id == 0 ? RenderInputs::Anything : RenderInputs::NonArticles, page.hash);
  if (page.namespace_id == wikitext::kModuleNamespace && state_.lists_changes) note_module_edit(old, page);
  state_.has_templates |= is_template_or_module(page);
  if (state_.lists_changes) note_template_edit(page);
}

void RenderInputTable::note_module_edit(const RawPage& old, const PackedRawPage& page) {
  using wikitext::CodeChange;
  const RawPage now = page.packed.empty() ? RawPage{} : unpack_raw_page(page.packed);
  const CodeChange change = old.title != now.title || old.redirect != now.redirect
                                ? CodeChange::Edited
                                : wikitext::compare_code(old.text, now.text);
  if (change == CodeChange::None) return;
  note_change(RenderInputs::NonArticles,
              change == CodeChange::Moved ? kHashOfLineNumbers : hash_of_code(page.hash));
}

void RenderInputTable::put_settings(const Wiki& wiki, const WikiSettings& seen) {
  const WikiSettings stored = store_.wiki_settings(wiki);
  const WikiSettings updated = updated_settings(stored, seen);
  if (updated == stored) return;
  store_.put_wiki_settings(wiki, updated);
  // An import reads its pages with its settings from the start. A crawl leaves that to the rendering.
  if (state_.pages > 0 || seen.source == WikiSettings::Source::Api) state_.note_new_settings();
}

void RenderInputTable::note_template_edit(const PackedRawPage& page) {
  if (is_template_or_module(page)) edits_.push_back({0, page.title, page.revision, page.time, page.hash});
}

std::optional<std::int64_t> RenderInputTable::revision_of(const PackedRawPage& page) const {
  const std::string stored = store_.raw_page(page.key);
  return stored.empty() ? std::nullopt : std::optional(unpack_raw_page(stored).revision);
}

void RenderInputTable::note_change(RenderInputs changed, InputHash hash) {
  if (!state_.lists_changes) return note_changes(changed);
  state_.note_change(changed);
  unsaved_[hash] = state_.outdated_by_anything;
}

void RenderInputTable::note_changes(RenderInputs changed) {
  state_.note_change(changed);
  state_.unlisted_for_anything = state_.outdated_by_anything;
  if (changed != RenderInputs::Anything) state_.unlisted_for_non_articles = state_.outdated_by_non_articles;
}

void RenderInputTable::note_edit(std::int64_t time) {
  if (time <= state_.newest_edit) return;
  state_.newest_edit = time;
  note_change(RenderInputs::Anything, kHashOfTheDate);
}

void RenderInputTable::on_rendering() {
  state_.lists_changes = true;
  if (state_.unrendered() > 0) return;
  unsaved_.clear();
  store_.put_value(kListKey, "");
}

void RenderInputTable::save() {
  if (!edits_.empty()) store_.add_template_edits(std::exchange(edits_, {}));
  if (unsaved_.empty()) return;
  std::map<InputHash, std::uint64_t> list = std::exchange(unsaved_, {});
  list.merge(read_list(store_));
  if (list.size() > kMostListed) {
    list.clear();
    state_.lists_changes = false;
    state_.unlisted_for_anything = state_.outdated_by_anything;
    state_.unlisted_for_non_articles = state_.outdated_by_non_articles;
  }
  std::vector<std::uint64_t> pairs;
  for (const auto& [hash, generation] : list) pairs.insert(pairs.end(), {hash, generation});
  store_.put_value(kListKey, encode(pairs));
}

ChangedInputs::ChangedInputs(const Snapshot& store)
    : state_(store.counters().rendering), changes_(read_list(store)) {}

bool ChangedInputs::covers(const Rendering& page) const {
  return page.generation > Rendering::kFirstGeneration &&
         page.generation > (page.inputs == RenderInputs::Anything ? state_.unlisted_for_anything
                                                                  : state_.unlisted_for_non_articles);
}

bool ChangedInputs::has_changed_since(const Rendering& page, InputHash input) const {
  const auto change = changes_.find(input);
  return input == kHashOfAnything || (change != changes_.end() && change->second >= page.generation);
}

}  // namespace wikicrawl

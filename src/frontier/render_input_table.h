#pragma once

#include <map>

#include "store/store.h"

namespace wikicrawl {

/// Writes raw pages, and outdates the renderings that may have read what has changed. While few things have,
/// it lists them, so that a page that has read none of them need not be rendered again.
class RenderInputTable {
 public:
  RenderInputTable(Transaction& store, RenderState& state) : store_(store), state_(state) {}

  /// Replaces the stored page, unless that has a higher revision which is later than `current_at`.
  void put(const PackedRawPage& page, std::int64_t current_at = INT64_MAX);
  /// Updates the wiki's settings, and outdates every page if that changes them.
  void put_settings(const Wiki& wiki, const WikiSettings& seen);
  /// Returns the revision of the stored page, if there is one.
  [[nodiscard]] std::optional<std::int64_t> revision_of(const PackedRawPage& page) const;

  /// Adds the page to the store's template edits, if it is a template or a module.
  void note_template_edit(const PackedRawPage& page);
  void note_change(RenderInputs changed, InputHash hash);
  /// Notes changes that are not listed one by one.
  void note_changes(RenderInputs changed);
  /// Notes the time of an edit. The wiki's clock is taken to show that of its newest.
  void note_edit(std::int64_t time);
  /// Begins to list changes, which is of no use before a page is rendered. Empties the list if every page is
  /// current.
  void on_rendering();

  void save();

 private:
  /// Outdates the pages that have run the module, unless only its comments have changed.
  void note_module_edit(const RawPage& old, const PackedRawPage& page);

  Transaction& store_;
  RenderState& state_;
  std::map<InputHash, std::uint64_t> unsaved_;
  std::vector<TemplateEdit> edits_;
};

/// What has changed since each generation, as a RenderInputTable has listed it.
class ChangedInputs {
 public:
  explicit ChangedInputs(const Snapshot& store);

  /// Returns whether every change since this rendering is listed.
  [[nodiscard]] bool covers(const Rendering& page) const;
  [[nodiscard]] bool has_changed_since(const Rendering& page, InputHash input) const;

 private:
  RenderState state_;
  std::map<InputHash, std::uint64_t> changes_;  ///< Each with the last generation that it has outdated.
};

}  // namespace wikicrawl

#pragma once

#include <string>

#include "extract/dictionary/edition.h"
#include "wikitext/page_source.h"

namespace wikicrawl {

/// The stand-ins of an edition's table and of data/templates.tsv. They give wikitext in the edition's own
/// markup.
class EditionStandIns final : public wikitext::StandIns {
 public:
  /// Makes an edition's stand-ins. `edition` is null for a wiki that is no dictionary.
  explicit EditionStandIns(const Edition* edition) : edition_(edition) {}

  [[nodiscard]] std::optional<std::string> text_for(
      const wikitext::MissingTemplateCall& missing) const override;
  [[nodiscard]] bool gives_labels(std::string_view name) const override;
  [[nodiscard]] bool shows_label(std::string_view name, std::string_view output) const override;

 private:
  [[nodiscard]] bool is_listed_for_labels(std::string_view name) const;

  const Edition* edition_;
};

}  // namespace wikicrawl

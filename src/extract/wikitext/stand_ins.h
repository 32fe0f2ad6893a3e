#pragma once

#include "extract/dictionary/edition.h"
#include "wikitext/page_source.h"
#include "wikitext/preprocess/tree.h"

namespace wikicrawl {

struct TemplateCall;

/// The stand-ins of an edition and of data/templates.toml. They give wikitext in the edition's own markup.
/// For one thread at a time.
class EditionStandIns final : public wikitext::StandIns {
 public:
  /// Makes an edition's stand-ins. `edition` is null for a wiki that is no dictionary.
  explicit EditionStandIns(const Edition* edition);

  [[nodiscard]] std::optional<std::string> text_for(const wikitext::MissingTemplateCall& missing,
                                                    wikitext::Expander& expander) const override;
  [[nodiscard]] bool gives_labels(std::string_view name) const override;
  [[nodiscard]] bool shows_label(std::string_view name, std::string_view output) const override;

 private:
  struct Wildcard {
    std::string prefix;
    std::string suffix;
    const StandInSpec* stand_in;
  };

  void add(const StandInSpec& stand_in);
  /// `star` is what a `*` in its name has matched.
  [[nodiscard]] std::string expand(const StandInSpec& stand_in, std::string_view star, TemplateCall& call,
                                   wikitext::Expander& expander) const;
  [[nodiscard]] bool is_listed_for_labels(std::string_view name) const;

  const Edition* edition_;
  StringMap<const StandInSpec*> by_name_;
  std::vector<Wildcard> wildcards_;
  mutable std::unordered_map<const StandInSpec*, std::vector<wikitext::Node>> parsed_;
};

}  // namespace wikicrawl

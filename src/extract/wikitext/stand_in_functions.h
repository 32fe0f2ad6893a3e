#pragma once

#include "extract/wikitext/template_call.h"
#include "wikitext/expand/frame.h"

namespace wikicrawl {

/// The parser functions that only stand-ins have. docs/contributing/editions.md lists them.
class StandInFunctions final : public wikitext::LocalFunctions {
 public:
  /// `edition` is null outside a Wiktionary.
  StandInFunctions(const TemplateCall& call, const Edition* edition) : call_(call), edition_(edition) {}

  [[nodiscard]] std::optional<std::string> call(std::string_view name,
                                                const wikitext::FunctionCall& function) const override;

 private:
  [[nodiscard]] std::string each(const wikitext::FunctionCall& function) const;
  [[nodiscard]] std::string grammar_tags(const wikitext::FunctionCall& function) const;

  const TemplateCall& call_;
  const Edition* edition_;
};

}  // namespace wikicrawl

#pragma once

#include "extract/wikitext/template_call.h"

namespace wikicrawl {

/// What a row of a stand-in table can refer to. docs/rendering.md explains the patterns.
struct StandInValues {
  const TemplateCall& call;
  std::string_view page_title;
  const Edition* edition;  ///< Null outside a Wiktionary.
  std::string_view language;
  std::string_view star;
  // Of the argument that a loop is at.
  std::string_view key{};
  std::string_view value{};
};

/// Gives wikitext.
std::string fill_pattern(std::string_view pattern, const StandInValues& values);

/// Returns the language's name in the edition's own language, marked with its code.
std::string marked_language(std::string_view code, const Edition& edition);

bool looks_like_language_code(std::string_view text);

}  // namespace wikicrawl

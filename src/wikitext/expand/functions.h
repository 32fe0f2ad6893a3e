#pragma once

#include <optional>

#include "wikitext/expand/expander.h"

namespace wikicrawl::wikitext {

/// One call of a parser function or a variable.
struct FunctionCall {
  /// Counts the one behind the colon, which has the index 0.
  [[nodiscard]] std::size_t size() const { return rest.size() + 1; }
  /// Returns an argument, expanded and trimmed; empty if it is missing.
  [[nodiscard]] std::string argument(std::size_t index) const;
  /// Returns the number that an argument starts with, or 0.
  [[nodiscard]] std::int64_t integer(std::size_t index) const;
  [[nodiscard]] const SiteConfig& site() const { return expander.state.site; }

  Expander& expander;
  Frame& frame;
  std::optional<std::string_view> first;  ///< Nothing for a variable, which has no colon.
  std::span<const Part> rest;
};

using Function = std::string (*)(const FunctionCall& call);
using FunctionTable = StringMap<Function>;  ///< By the magic word's id.

/// Calls a function or a variable. Nothing if none is spelled so.
std::optional<std::string> call_function(std::string_view spelling, const FunctionCall& call);

// One file each.
FunctionTable condition_functions();
FunctionTable text_functions();
FunctionTable date_functions();
FunctionTable language_functions();
FunctionTable page_functions();
FunctionTable section_functions();
/// Returns a variable's value. Nothing if `id` is no variable.
std::optional<std::string> variable(std::string_view id, const FunctionCall& call);

/// Resolves a path as #rel2abs does. Nothing if it climbs above the root.
std::optional<std::string> resolve_relative_path(std::string_view path, std::string_view base);
/// Encodes text as {{anchorencode:}} does.
std::string encode_anchor(std::string_view wikitext);
/// Formats a date as #time does. Nothing if the date cannot be read.
std::optional<std::string> render_date(Expander& expander, std::string_view format, std::string_view date,
                                       const Language& language);
/// Inflects a word as {{GRAMMAR:}} does.
std::string inflect(PageState& state, const Language& language, std::string_view word, std::string_view form);
/// Returns the content model that the title suggests, such as "wikitext" or "Scribunto".
std::string_view content_model_of(const Title& title);
/// Returns an interface message with its $1 still in it: the wiki's own if `uses_pages`, else one of those
/// that are built in.
std::optional<std::string> find_message(Expander& expander, std::string_view key, const Language& language,
                                        bool uses_pages = true);

}  // namespace wikicrawl::wikitext

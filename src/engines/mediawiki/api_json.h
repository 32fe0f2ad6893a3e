#pragma once

#include <nlohmann/json.hpp>

#include "engines/engine.h"

namespace wikicrawl::mediawiki {

// What the two halves of the Action API's client share.

using nlohmann::json;

/// The last fixed parameter. All that follows it is the continuation.
inline constexpr std::string_view kLastParameter = "&maxlag=5";

std::string query_url(const Wiki& wiki, std::string_view parameters);
std::string escaped(std::string_view text);

/// Returns the response, or else in `failure` why it is of no use.
json parse_response(std::string_view body, std::optional<ListingReply>& failure);

/// Returns an object's member, or JSON's null if it is missing.
const json& member(const json& object, const char* key);
inline std::string text_of(const json& value) { return value.is_string() ? value.get<std::string>() : ""; }
inline std::int64_t number_of(const json& value) {
  return value.is_number_integer() ? value.get<std::int64_t>() : 0;
}
/// Reads a boolean. The API's formatversion 1 writes true as "", and omits false.
inline bool flag_of(const json& value) { return value.is_string() || value == true; }

/// Reads the settings from the "query" of a response with site information.
WikiSettings read_settings(const json& query);
/// Reads the layout from the site information's "general" facts, on the origin of `site`.
std::optional<WikiLayout> read_layout(const json& general, const Url& site);
/// Reads the pages from the "query" of a response with revisions.
std::vector<ApiPage> read_page_texts(const json& query);
}  // namespace wikicrawl::mediawiki

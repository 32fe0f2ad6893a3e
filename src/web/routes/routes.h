#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "web/message.h"

namespace wikicrawl::web {

class Backend;

Reply status_route(Backend& backend, const Parameters& parameters);
Reply history_route(Backend& backend, const Parameters& parameters);
Reply failures_route(Backend& backend, const Parameters& parameters);
Reply quality_route(Backend& backend, const Parameters& parameters);
Reply metrics_route(Backend& backend, const Parameters& parameters);
Reply words_route(Backend& backend, const Parameters& parameters);
Reply why_route(Backend& backend, const Parameters& parameters);
Reply download_route(Backend& backend, const Parameters& parameters);
Reply search_route(Backend& backend, const Parameters& parameters);
Reply page_route(Backend& backend, const Parameters& parameters);
Reply entry_route(Backend& backend, const Parameters& parameters);
Reply graph_route(Backend& backend, const Parameters& parameters);
Reply builds_route(Backend& backend, const Parameters& parameters);
Reply build_changes_route(Backend& backend, const Parameters& parameters);
Reply build_file_route(Backend& backend, const Parameters& parameters);

struct Route {
  std::string_view path;
  Reply (*respond)(Backend& backend, const Parameters& parameters);
  bool is_cached = false;
};

inline constexpr std::array<Route, 15> kRoutes{{
    {"/api/status", status_route},
    {"/api/history", history_route},
    {"/api/failures", failures_route},
    {"/api/quality", quality_route, true},
    {"/metrics", metrics_route},
    {"/api/words", words_route, true},
    {"/api/words/why", why_route, true},
    {"/api/words/download", download_route},
    {"/api/search", search_route, true},
    {"/api/page", page_route, true},
    {"/api/entry", entry_route, true},
    {"/api/graph", graph_route, true},
    {"/api/builds", builds_route},
    {"/api/builds/changes", build_changes_route},
    {"/api/builds/file", build_file_route},
}};

/// Returns the web page, or one of its parts.
std::optional<Reply> page_file(std::string_view path);

}  // namespace wikicrawl::web

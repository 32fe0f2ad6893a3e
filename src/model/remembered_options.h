#pragma once

#include <filesystem>
#include <optional>

#include "model/crawl_record.h"

namespace wikicrawl {

/// Overwrites a setting if its option is given.
template <typename Setting, typename Given>
void take_option(Setting& setting, const std::optional<Given>& given) {
  if (given) setting = Setting(*given);
}

/// Does the same for a path, which it makes absolute, as a later run may start in another folder.
inline void take_path(std::string& setting, const std::optional<std::string>& given) {
  if (given) setting = given->empty() ? "" : std::filesystem::absolute(*given);
}

// These two take CrawlOptions or ImportOptions.

/// Takes the options that both a crawl and an import leave in the store.
void take_corpus_options(CrawlSettings& settings, const auto& options) {
  if (options.contact) settings.contact = trim(*options.contact);
  take_option(settings.only_lang, options.only_lang);
  take_option(settings.includes_noindex, options.include_noindex);
  if (options.max_degraded_percent) settings.max_degraded_percent = options.max_degraded_percent;
  if (!options.namespaces && options.namespace_names.empty()) return;
  settings.scope.namespaces = options.namespaces.value_or(std::vector<int>{});
  settings.scope.namespace_names = options.namespace_names;
}

/// Takes the options that decide how requests are sent.
void take_request_options(CrawlSettings& settings, const auto& options) {
  take_option(settings.agent, options.agent);
  take_option(settings.min_interval, options.min_interval);
  take_option(settings.max_interval, options.max_interval);
  take_option(settings.timeout, options.timeout);
  take_option(settings.max_attempts, options.max_attempts);
  take_path(settings.ca_file, options.ca_file);
}

}  // namespace wikicrawl

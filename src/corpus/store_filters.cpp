#include "corpus/store_filters.h"

#include "base/error.h"
#include "text/languages.h"

namespace wikicrawl {

std::vector<StoreFilter> filters_of(const CrawlSettings& settings) {
  const ScopeSettings& scope = settings.scope;
  Strings namespaces = scope.namespace_names;
  for (const int id : scope.namespaces) namespaces.push_back(std::to_string(id));
  std::vector<StoreFilter> filters{{"category", settings.categories},
                                   {"namespace", namespaces == Strings{"0"} ? Strings{} : namespaces},
                                   {"include", scope.include},
                                   {"exclude", scope.exclude}};
  if (!settings.only_lang.empty()) filters.insert(filters.begin(), {"only-lang", {settings.only_lang}});
  if (scope.max_depth != kNoDepthLimit) filters.push_back({"max-depth", {std::to_string(scope.max_depth)}});
  std::erase_if(filters, [](const StoreFilter& filter) { return filter.values.empty(); });
  return filters;
}

std::string describe(const std::vector<StoreFilter>& filters) {
  Strings flags;
  for (const StoreFilter& filter : filters) {
    for (const std::string& value : filter.values)
      flags.push_back(fmt::format("--{0} {1}{2}{1}", filter.option,
                                  std::ranges::all_of(value, is_alnum) ? "" : "'", value));
  }
  return join(flags, " ");
}

void require_language_in_store(const CrawlSettings& settings, std::string_view language) {
  const LanguageChoice kept(settings.only_lang);
  const LanguageChoice wanted(language);
  // A name that the program does not know may stand for the same language as a code.
  const bool is_undecided =
      kept.code().empty() != wanted.code().empty() && !kept.is_known() && !wanted.is_known();
  if (wanted.is_any() || is_undecided || kept.matches(wanted.code(), language) ||
      kept.matches_tag(wanted.code()) || (!kept.code().empty() && wanted.matches_tag(kept.code())))
    return;
  fail_option("lang",
              fmt::format("{} would lack most of its pages, as the store was filled with --only-lang {}",
                          language, settings.only_lang),
              fmt::format("Use a store with --only-lang {}, or with none.", language));
}

}  // namespace wikicrawl

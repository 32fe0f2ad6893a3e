#include "corpus/page_selection.h"

#include <map>

#include "base/error.h"
#include "store/record_format.h"
#include "text/languages.h"

namespace wikicrawl {

void select_pages(Snapshot& snapshot, bool with_outside_pages, const Strings& sites) {
  PageFilter filter{with_outside_pages};
  const Strings known = sites.empty() ? Strings{} : snapshot.crawl().sites;
  for (const std::string& typed : sites) {
    const Url url = Url::parse(contains(typed, "://") ? typed : "http://" + typed).value_or(Url{});
    const std::size_t before = filter.sites.size();
    for (const std::string& site : known) {
      if (site == url.authority() || site == "www." + url.authority()) filter.sites.push_back(site);
    }
    if (filter.sites.size() == before) {
      fail_option(
          "site", fmt::format("'{}' is no site of this store", typed),
          fmt::format("{}'wikicrawl status --json' lists its start URLs.", did_you_mean(typed, known)));
    }
  }
  snapshot.set_filter(std::move(filter));
}

bool is_in_language(const PageHead& head, const LanguageChoice& language) {
  if (language.is_any() || head.entry_count == 0) return language.matches_tag(head.lang);
  bool found = false;
  for_each_headword(head, [&](const Headword& headword) {
    found = found || language.matches(headword.lang_code, headword.lang);
  });
  return found;
}

std::string commonest_language(const Snapshot& snapshot) {
  std::map<std::string, std::uint64_t> pages;
  snapshot.scan_pages([&](const PageHead& head) { ++pages[head.lang]; });
  pages.erase("");
  const auto most = std::ranges::max_element(pages, {}, [](const auto& entry) { return entry.second; });
  return most == pages.end() ? "" : most->first;
}

std::string describe_languages(const StringSet& languages) {
  constexpr std::size_t kMostNamed = 8;
  Strings names;
  for (const std::string& name : languages)
    names.push_back(name.empty() ? "pages that name no language" : english_language_name(name));
  names = without_repeats(std::move(names));
  const bool has_more = names.size() > kMostNamed;
  names.resize(std::min(names.size(), kMostNamed));
  return names.empty() ? "no pages" : join(names, ", ") + (has_more ? " and more" : "");
}

}  // namespace wikicrawl

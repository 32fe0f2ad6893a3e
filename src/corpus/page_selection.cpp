#include "corpus/page_selection.h"

#include <map>

#include "base/error.h"
#include "base/log.h"
#include "engines/engines.h"
#include "store/record_format.h"
#include "text/languages.h"
#include "text/unicode.h"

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

void select_categories(Snapshot& snapshot, const Strings& categories) {
  if (categories.empty()) return;
  const auto key_of = [](std::string_view name) {
    return fold_case(to_nfc(trim(replace_all(name, "_", " "))));
  };
  // A name may be typed with its namespace, and may have a colon of its own.
  Strings prefixes{"category"};
  for (const Wiki& wiki : snapshot.crawl().wikis) {
    for (const std::string& typed : categories) {
      if (engine_of(wiki).namespace_of(wiki, typed) == kCategoryNamespace)
        prefixes.push_back(key_of(before(typed, ":")));
    }
  }
  StringMap<bool> found;
  const auto wanted_key = [&](const std::string& typed) {
    return key_of(contains(typed, ":") && has(prefixes, key_of(before(typed, ":"))) ? after(typed, ":")
                                                                                    : typed);
  };
  for (const std::string& typed : categories) found.emplace(wanted_key(typed), false);
  std::vector<bool> chosen(snapshot.counters().last_id + 1);
  snapshot.scan_all_pages([&](const PageHead& head) {
    for (const std::string& name : snapshot.article(head).page.categories) {
      if (const auto wanted = found.find(key_of(name)); wanted != found.end())
        chosen.at(head.id) = wanted->second = true;
    }
  });
  for (const std::string& typed : categories) {
    if (!found.at(wanted_key(typed)))
      log::warn(
          "no page is in the category \"{}\". Hidden categories and the pages of subcategories do not count.",
          printable(typed));
  }
  PageFilter filter = snapshot.filter();
  filter.in_category = std::move(chosen);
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

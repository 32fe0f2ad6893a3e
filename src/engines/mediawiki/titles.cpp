#include "engines/mediawiki/titles.h"

#include <mutex>

#include "base/strings.h"
#include "base/tables.h"
#include "text/unicode.h"
#include "url/traps.h"

namespace wikicrawl {
namespace {

constexpr int kProjectNamespace = 4;

/// Case-folded names. The English ones work on every wiki.
const StringMap<int>& standard_names(const std::string& language) {
  static const std::vector<TableRow> rows = read_table("namespaces.tsv");
  static StringMap<StringMap<int>> by_language;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = by_language.try_emplace(language);
  if (!is_new) return entry->second;

  StringMap<int>& names = entry->second;
  names.emplace("project", kProjectNamespace);
  names.emplace("project talk", kProjectNamespace + 1);
  Strings codes{language, std::string(before(language, "-")), "en"};
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const auto row = std::ranges::find(rows, codes[i], [](const TableRow& cells) { return cells[0]; });
    if (row == rows.end()) continue;
    if (i < 2) {
      for (const std::string_view fallback : tokens((*row)[1], ",")) add_once(codes, fallback);
    }
    for (const std::string_view cell : std::span(*row).subspan(2)) {
      names.emplace(fold_case(after(cell, "=")), parse_integer(before(cell, "=")).value_or(0));
    }
  }
  return names;
}

int namespace_named(const Wiki& wiki, const std::string& folded) {
  for (const NamespaceName& own : wiki.own_namespaces) {
    if (fold_case(own.name) == folded) return own.id;
  }
  const StringMap<int>& names = standard_names(wiki.language);
  const std::string site = fold_case(wiki.site_name);
  if (!site.empty() && folded == site) return kProjectNamespace;
  const auto found = names.find(site.empty() ? folded : replace_all(folded, site, "$1"));
  return found == names.end() ? 0 : found->second;
}

}  // namespace

int Wiki::namespace_of(std::string_view title) const {
  if (!contains(title, ":")) return 0;
  const std::string prefix = fold_case(trim(before(title, ":")));
  if (const int id = namespace_named(*this, prefix)) {
    // The wiki's name is only a guess at its project namespace. "Halo: Reach" gives itself away by the
    // space, which MediaWiki removes after a namespace.
    return id == kProjectNamespace && after(title, ":").starts_with(' ') ? 0 : id;
  }
  constexpr std::string_view kTalk = " talk";
  if (!prefix.ends_with(kTalk)) return 0;
  const int subject = namespace_named(*this, prefix.substr(0, prefix.size() - kTalk.size()));
  return subject > 0 ? subject + 1 : 0;
}

std::string Wiki::title_as_stored(std::string_view typed) const {
  constexpr std::size_t kLongestTitle = 255;
  const std::string title = normalise_title(typed);
  const bool impossible = title.find_first_of("#<>[]|{}") != std::string::npos || title == "." ||
                          title == ".." || (title.size() > kLongestTitle && namespace_of(title) == 0);
  if (impossible) return "";
  return capitalises_titles ? capitalised(title) : title;
}

const Wiki* KnownWikis::at_origin(std::string_view origin) const {
  const auto found =
      std::ranges::find(profiles, origin, [](const Wiki& wiki) { return wiki.layout.base.origin(); });
  return found == profiles.end() ? nullptr : &*found;
}

const Wiki* KnownWikis::with_api(const Url& url) const {
  const auto found = std::ranges::find_if(profiles, [&](const Wiki& wiki) {
    return wiki.api_path == url.path && wiki.layout.base.origin() == url.origin();
  });
  return found == profiles.end() ? nullptr : &*found;
}

bool Wiki::learn_namespace(const NamespaceName& seen) {
  if (namespace_of(seen.name + ":") == seen.id) return false;
  std::erase_if(own_namespaces,
                [&](const NamespaceName& own) { return fold_case(own.name) == fold_case(seen.name); });
  own_namespaces.push_back(seen);
  return true;
}

std::optional<KnownWikis::Match> KnownWikis::find(const Url& url) const {
  std::optional<Match> best;
  for (const Wiki& wiki : profiles) {
    if (best && best->wiki->layout.base.path.size() >= wiki.layout.base.path.size()) continue;
    if (auto address = wiki.layout.address_of(url)) best = Match{&wiki, std::move(*address)};
  }
  return best;
}

std::string KnownWikis::canonical_url(const Url& url) const {
  const auto match = find(url);
  return match ? match->wiki->layout.canonical_url(url, match->address)
               : without_session(url.normalised()).str();
}

bool KnownWikis::learn(const Wiki& seen) {
  const auto known =
      std::ranges::find_if(profiles, [&](const Wiki& wiki) { return wiki.layout.base == seen.layout.base; });
  if (known == profiles.end()) {
    profiles.push_back(seen);
    return true;
  }
  if (known->api_path.empty()) known->api_path = seen.api_path;
  if (known->licence.empty()) known->licence = seen.licence;
  known->capitalises_titles |= seen.capitalises_titles;
  bool news = false;
  for (const NamespaceName& name : seen.own_namespaces) news |= known->learn_namespace(name);
  return news;
}

}  // namespace wikicrawl

#include "engines/mediawiki/titles.h"

#include <mutex>

#include "base/strings.h"
#include "base/tables.h"
#include "engines/mediawiki/layout.h"
#include "model/url_record.h"
#include "text/unicode.h"

namespace wikicrawl::mediawiki {
namespace {

/// Returns the ids of the standard namespaces by their case-folded names. The English ones work on every
/// wiki.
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

int namespace_of(const Wiki& wiki, std::string_view title) {
  if (!contains(title, ":")) return 0;
  const std::string prefix = fold_case(trim(before(title, ":")));
  if (const int id = namespace_named(wiki, prefix)) {
    // The project namespace is only guessed from the wiki's name. "Halo: Reach" must be an article, because
    // MediaWiki removes the space after a real namespace prefix.
    return id == kProjectNamespace && after(title, ":").starts_with(' ') ? 0 : id;
  }
  constexpr std::string_view kTalk = " talk";
  if (!prefix.ends_with(kTalk)) return 0;
  const int subject = namespace_named(wiki, prefix.substr(0, prefix.size() - kTalk.size()));
  return subject > 0 ? subject + 1 : 0;
}

std::string canonical_title(const Wiki& wiki, std::string_view typed) {
  constexpr std::size_t kLongestTitle = 255;
  const std::string title = normalise_title(typed);
  const bool impossible = title.find_first_of("#<>[]|{}") != std::string::npos || title == "." ||
                          title == ".." || (title.size() > kLongestTitle && namespace_of(wiki, title) == 0);
  if (impossible) return "";
  return wiki.capitalises_titles ? capitalised(title) : title;
}

bool is_kept_for_templates(std::int64_t namespace_id) {
  // From 1000 to 2999 lie those of extensions, such as translation units and discussion boards.
  return namespace_id > 2 && namespace_id != 6 && namespace_id % 2 == 0 &&
         (namespace_id < 1000 || namespace_id >= 3000);
}

std::string text_request_url(const Wiki& wiki, int namespace_id, std::string_view title) {
  constexpr std::array kSubjects{"", "User", "Project", "File", "MediaWiki", "Template", "Help", "Category"};
  std::string canonical(title);
  if (const auto subject = static_cast<std::size_t>(namespace_id / 2);
      namespace_id > 0 && subject < kSubjects.size()) {
    const char* talk = namespace_id == 1 ? "Talk" : namespace_id % 2 == 1 ? " talk" : "";
    canonical = std::string(kSubjects.at(subject)).append(talk).append(":").append(after(title, ":"));
  }
  return url_of(wiki.layout, canonical).append(kTextSuffix);
}

std::string redirect_in(std::string_view text, bool is_marked) {
  text = trim(text);
  if (!text.starts_with('#') || !contains(text.substr(0, 80), "[[")) return "";
  const std::string word = fold_case(trim(before(before(text.substr(1), "[["), ":")));
  if (!is_marked && word != "redirect" && word != "weiterleitung") return "";
  return std::string(before(before(after(text, "[["), "]]"), "|"));
}

void learn_namespace(Wiki& wiki, const NamespaceName& seen) {
  if (namespace_of(wiki, seen.name + ":") == seen.id) return;
  std::erase_if(wiki.own_namespaces,
                [&](const NamespaceName& own) { return fold_case(own.name) == fold_case(seen.name); });
  wiki.own_namespaces.push_back(seen);
}

}  // namespace wikicrawl::mediawiki

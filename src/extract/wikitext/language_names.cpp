#include "extract/wikitext/language_names.h"

#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {

const std::string& name_of_language(std::string_view code, const Edition& edition) {
  constexpr std::size_t kMostRemembered = 20'000;
  thread_local StringMap<std::string> names;
  if (names.size() > kMostRemembered) names.clear();
  const auto [entry, is_new] = names.try_emplace(edition.code() + " " + std::string(code));
  if (!is_new || !looks_like_language_code(before(code, "."))) return entry->second;
  const std::string usual = edition.language_of_code(before(code, "."));
  for (const auto& [own, own_names] : edition.languages.names) {
    if (own == usual && entry->second.empty()) entry->second = *own_names.begin();
  }
  if (const std::string name = language_name(usual, edition.code()); entry->second.empty() && name != usual)
    entry->second = name;
  return entry->second;
}

bool looks_like_language_code(std::string_view text) {
  const std::size_t size = before(text, "-").size();
  return size >= 2 && size <= 4 && (size < 4 || text == "conv" || text == "mult") &&
         std::ranges::all_of(text, [](char c) { return (c >= 'a' && c <= 'z') || c == '-'; });
}

std::string marked_language(std::string_view code, const Edition& edition) {
  const std::string& name = name_of_language(code, edition);
  const std::string tag = normalise_language_tag(code);
  return "<span class=\"language-name\" id=\"" + tag + "\">" + (name.empty() ? tag : capitalised(name)) +
         "</span>";
}

}  // namespace wikicrawl

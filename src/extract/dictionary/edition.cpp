#include "extract/dictionary/edition.h"

#include <map>
#include <mutex>

#include "base/tables.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::string_view kGeneralFile = "general_edition.toml";

/// Strips trailing numbers and punctuation, as in "Etymology 2" and "Bedeutungen:".
std::string heading_key(std::string_view heading) {
  if (const std::size_t open = heading.rfind(" (");
      open != std::string_view::npos && heading.ends_with(')') && is_digit(heading[open + 2]))
    heading = heading.substr(0, open);
  while (!heading.empty() && (is_digit(heading.back()) || has(std::string_view(" .:"), heading.back()))) {
    heading.remove_suffix(1);
  }
  return fold_case(heading);
}

template <typename Value>
const Value& value_or_empty(const StringMap<Value>& map, std::string_view key) {
  static const Value empty{};
  const auto found = map.find(key);
  return found == map.end() ? empty : found->second;
}

StringMap<std::string_view> by_word(const WordsFor<>& lists) {
  StringMap<std::string_view> values;
  for (const auto& [value, words] : lists) {
    for (const std::string& word : words.folded()) values[word] = value;
  }
  return values;
}

/// An edition that is read when it is first needed, as a run seldom needs more than one.
struct LazyEdition {
  const Edition& get(std::string_view code, std::string_view file_name) {
    std::call_once(is_read, [&] { edition.emplace(std::string(code), file_name); });
    return *edition;
  }

  std::string_view file;
  std::once_flag is_read;
  std::optional<Edition> edition;
};

std::map<std::string_view, LazyEdition>& editions_by_code() {
  static std::map<std::string_view, LazyEdition> editions = [] {
    std::map<std::string_view, LazyEdition> all;
    for (const EmbeddedFile& file : embedded_files()) {
      if (file.name.starts_with("editions/")) all[before(after(file.name, "/"), ".")].file = file.name;
    }
    return all;
  }();
  return editions;
}

}  // namespace

std::vector<const Edition*> Edition::all() {
  std::vector<const Edition*> editions;
  for (auto& [code, lazy] : editions_by_code()) editions.push_back(&lazy.get(code, lazy.file));
  return editions;
}

const Edition* Edition::of_language(std::string_view tag) {
  const std::string_view code = before(tag, "-");
  if (const auto own = editions_by_code().find(code); own != editions_by_code().end())
    return &own->second.get(code, own->second.file);
  for (const Edition* edition : all()) {
    if (edition->also_for.has(code)) return edition;
  }
  return nullptr;
}

const Edition* Edition::of_wiktionary(std::string_view tag) {
  if (const Edition* own = of_language(tag)) return own;
  const std::string code(before(tag, "-"));
  if (code.size() < 2 || code.size() > 3) return nullptr;
  static std::map<std::string, Edition> general;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  return &general.try_emplace(code, code, kGeneralFile).first->second;
}

Edition::Edition(std::string code, std::string_view file_name)
    : code_(std::move(code)), is_general_(file_name == kGeneralFile) {
  for (const std::string_view name : {file_name, std::string_view("every_edition.toml")})
    add_toml(embedded_file(name), name);
  index_headings();
  labels_ = by_word(labels.names);
  accents_ = by_word(pronunciation.accents);
  languages_ = by_word(languages.names);
  for (const auto& [tags, words] : inflection.tags) {
    for (const std::string& word : words) grammar_.add(word, tags);
  }
}

void Edition::index_headings() {
  const auto index = [this](const auto& lists, auto& map, const auto& value_of) {
    for (const auto& [value, words] : lists) {
      for (const std::string& word : words.folded()) {
        map[word] = value_of(value);
        usual_headings_.emplace(word, *words.begin());
      }
    }
  };
  index(headings.parts_of_speech, parts_of_speech_,
        [](const std::string& name) { return PartOfSpeech{name}; });
  index(headings.inflected_forms, parts_of_speech_,
        [](const std::string& name) { return PartOfSpeech{name, FormKind::Inflection}; });
  index(headings.sections, roles_, std::identity());
  index(headings.relations, roles_, [](const std::string& /*kind*/) { return SectionRole::Relation; });
  relations_ = by_word(headings.relations);
}

bool Edition::has_section(SectionRole role) const {
  return std::ranges::any_of(headings.sections,
                             [role](const auto& section) { return section.first == role; });
}

std::optional<PartOfSpeech> Edition::listed_part_of_speech(std::string_view folded) const {
  while (!folded.empty()) {
    if (const auto found = parts_of_speech_.find(folded); found != parts_of_speech_.end())
      return found->second;
    const std::size_t cut = folded.find_last_of(" ,.;(");
    if (!headings.pos_by_prefix || cut == std::string_view::npos) break;
    folded = folded.substr(0, cut);
  }
  return std::nullopt;
}

std::optional<PartOfSpeech> Edition::part_of_speech(std::string_view heading) const {
  const std::string key = heading_key(heading);
  std::optional<PartOfSpeech> found = listed_part_of_speech(key);
  for (const std::string& prefix : headings.form_prefixes.folded()) {
    if (found || !key.starts_with(prefix)) continue;
    found = listed_part_of_speech(std::string_view(key).substr(prefix.size()));
    if (found) found->form = FormKind::Inflection;
  }
  if (!found && headings.error_prefixes.any_starts(key)) found = {"other", FormKind::Error};
  if (!found && headings.variant_prefixes.any_starts(key)) found = {"other", FormKind::Variant};
  if (found && found->name == "noun" && headings.proper_noun_words.any_in(key)) found->name = "proper-noun";
  return found;
}

SectionRole Edition::role_of(std::string_view heading) const {
  return value_or_empty(roles_, heading_key(heading));
}

std::string_view Edition::label(std::string_view name) const {
  return value_or_empty(labels_, fold_case(name));
}

std::string_view Edition::relation_of(std::string_view heading) const {
  return value_or_empty(relations_, heading_key(heading));
}

std::string_view Edition::usual_heading(std::string_view heading) const {
  return value_or_empty(usual_headings_, fold_case(heading));
}

std::string_view Edition::accent(std::string_view name) const {
  std::string_view english = value_or_empty(accents_, fold_case(name));
  if (english.empty()) english = label(name);
  return english.empty() ? name : english;
}

std::string Edition::language_code_of(std::string_view name) const {
  std::string code(value_or_empty(languages_, fold_case(name)));
  if (code.empty()) code = language_code(name, code_);
  for (const std::string_view prefix : languages.name_prefixes) {
    if (code.empty() && name.starts_with(prefix)) code = language_code(name.substr(prefix.size()), code_);
  }
  for (const auto& [locale, text, replacement] : languages.name_spellings) {
    if (code.empty()) code = language_code(replace_all(name, text, replacement), locale);
  }
  return code;
}

std::string Edition::language_of_code(std::string_view code) const {
  if (const std::string_view own = value_or_empty(languages_, code); !own.empty()) return std::string(own);
  const std::string tag = normalise_language_tag(code);
  if (before(tag, "-").size() > 3) return "";
  return tag.size() == 3 ? shortest_language_code(tag) : tag;
}

Strings part_of_speech_names() {
  Strings names;
  for (const Edition* edition : Edition::all()) {
    for (const auto& [name, headings] : edition->headings.parts_of_speech) add_once(names, name);
  }
  return names;
}

}  // namespace wikicrawl

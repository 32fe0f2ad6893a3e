#include "extract/dictionary/conjugation_page.h"

#include <array>

#include "extract/dictionary/inflection_table.h"
#include "extract/dictionary/language_heading.h"
#include "extract/dictionary/limits.h"
#include "text/unicode.h"

namespace wikicrawl {

namespace {

void conclude(Entry& draft, std::vector<Supplement>& supplements) {
  if (draft.inflections.empty()) return;
  const bool is_verb = std::ranges::any_of(draft.inflections, [](const Inflection& inflection) {
    return has(inflection.tags, "infinitive") || has(inflection.tags, "third-person") ||
           has(inflection.tags, "present");
  });
  supplements.push_back({draft.lang_code,
                         is_verb ? "verb" : "adjective",
                         std::exchange(draft.forms, {}),
                         std::exchange(draft.inflections, {}),
                         {},
                         {}});
  kEntriesOnAPage.check(supplements.size());
}

}  // namespace

std::string conjugation_page_of(const Entry& entry, const Edition& edition) {
  if (!entry.lemma || !edition.inflection.page_parts_of_speech.has(entry.pos)) return "";
  return replace_all(edition.inflection.page_prefix, "{language}", lower_case(entry.lang, edition.code())) +
         entry.word;
}

void read_conjugation_page(const html::Node& content, const Edition& edition, Article& article) {
  const std::string& prefix = edition.inflection.page_prefix;
  if (prefix.empty() || !article.page.title.starts_with(before(prefix, "{language}"))) return;
  const std::string_view name =
      std::string_view(article.page.title).substr(before(prefix, "{language}").size());
  const bool names_language = contains(prefix, "{language}");
  Entry draft{.word = std::string(names_language ? after(name, "/") : name), .pos = "verb"};
  if (draft.word.empty()) return;
  draft.lang_code = names_language ? edition.language_code_of(before(name, "/")) : edition.code();

  std::array<TagSet, Section::kFieldLevel + 1> by_level;
  for (const Section& section : read_outline(content, edition)) {
    if (section.level == 2 && !names_language) {
      conclude(draft, article.supplements);
      if (std::string code = read_language_heading(section, "", edition).code; !code.empty())
        draft.lang_code = std::move(code);
    }
    // A heading such as "Indicative and subjunctive" says nothing of any one form.
    TagSet own = section.level > 2 ? edition.grammar().read(section.title).tags : TagSet();
    std::fill(by_level.begin() + section.level, by_level.end(), own.count() == 1 ? own : TagSet());
    own.reset();
    for (int level = section.level; level >= 0; --level)
      fill_in(own, by_level.at(static_cast<std::size_t>(level)));
    for (const html::Node* block : section.blocks) {
      if (block->is(html::Tag::Table)) read_table_forms(*block, edition, draft, article.unknown_parts, own);
    }
  }
  conclude(draft, article.supplements);
  article.supplemented_word = draft.word;
}

}  // namespace wikicrawl

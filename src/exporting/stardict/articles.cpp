#include "exporting/stardict/articles.h"

#include <fmt/format.h>

#include "extract/dictionary/tags.h"

namespace wikicrawl {
namespace {

std::string italic(std::string_view text) { return text.empty() ? "" : "<i>" + as_html(text) + "</i>"; }

/// Returns the forms that a printed dictionary would give.
Strings main_forms(const Entry& entry) {
  static const std::vector<std::pair<std::string_view, TagSet>> kinds{
      {"genitive", tags_named("genitive singular")},
      {"plural", tags_named("plural")},
      {"feminine", tags_named("feminine")},
      {"third person", tags_named("present singular third-person")},
      {"past", tags_named("past")},
      {"past participle", tags_named("participle past")},
      {"comparative", tags_named("comparative")},
      {"superlative", tags_named("superlative")}};
  static const TagSet implied = tags_named(
      "nominative singular masculine indefinite indicative active predicative multiword-construction");
  Strings forms;
  for (const auto& kind : kinds) {
    const std::string_view name = kind.first;
    const TagSet& wanted = kind.second;
    if (entry.pos == "verb" && !contains(name, "past") && !contains(name, "person")) continue;
    const auto found = std::ranges::find_if(entry.inflections, [&](const Inflection& each) {
      const TagSet tags = tags_named(join(each.tags, " "));
      return (tags & wanted) == wanted && (tags & ~(wanted | implied)).none();
    });
    if (found != entry.inflections.end())
      forms.push_back(
          fmt::format("<i>{}</i> {}", name, as_html(found->shown.empty() ? found->form : found->shown)));
  }
  return forms;
}

std::string sense_of(const Sense& sense) {
  constexpr std::size_t kMostExamples = 3;
  std::string html = sense.labels.empty() ? "" : italic("(" + join(sense.labels, ", ") + ")") + " ";
  html += as_html(sense.gloss);
  for (const Example& example :
       std::span(sense.usage_examples).first(std::min(sense.usage_examples.size(), kMostExamples))) {
    html += "<br>" + italic(example.text);
    if (!example.translation.empty()) html += " — " + as_html(example.translation);
  }
  return html;
}

/// Lists the senses from `next` on that are below `parent`.
std::string list_of(const std::vector<Sense>& senses, std::size_t& next, std::optional<std::int64_t> parent) {
  std::string html;
  while (next < senses.size() && senses[next].parent == parent) {
    const std::size_t own = next++;
    html += "<li>" + sense_of(senses[own]);
    html += list_of(senses, next, static_cast<std::int64_t>(own)) + "</li>\n";
  }
  return html.empty() ? "" : (parent ? "<ol type=\"a\">" : "<ol>") + html + "</ol>";
}

}  // namespace

std::string as_html(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::string article_of(const Entry& entry, bool with_language) {
  constexpr std::size_t kMostPronunciations = 4;
  Strings grammar{replace_all(entry.pos, "-", " ")};
  if (entry.pos == "other") grammar.clear();
  if (with_language) grammar.insert(grammar.begin(), entry.lang);
  for (const std::string& tag : entry.tags) grammar.push_back(replace_all(tag, "-", " "));
  std::string html = "<p><b>" + as_html(entry.shown.empty() ? entry.word : entry.shown) + "</b> ";
  if (!entry.romanization.empty()) html += "(" + as_html(entry.romanization) + ") ";
  html += italic(join(grammar, ", "));
  Strings sounds;
  for (const Pronunciation& each : entry.pronunciations) {
    if (sounds.size() < kMostPronunciations)
      sounds.push_back((each.accents.empty() ? "" : italic(join(each.accents, ", ")) + " ") +
                       as_html(each.ipa));
  }
  for (const Strings& line : {sounds, main_forms(entry)})
    html += line.empty() ? "" : "<br>" + join(line, ", ");
  std::size_t next = 0;
  return html + "</p>\n" + list_of(entry.senses, next, std::nullopt) + "\n";
}

std::string article_of(const PageView& page) {
  constexpr std::size_t kShortestLead = 80;
  const Article& article = page.article;
  std::string html;
  std::size_t size = 0;
  for (const Block* block : page.blocks()) {
    if (size > 0 && (size >= kShortestLead || block->kind == Block::Kind::Heading)) break;
    // A disambiguation page, or a line such as "It may mean:", goes on with its list.
    if (block->kind != Block::Kind::Paragraph && (size == 0 || block->kind != Block::Kind::List)) continue;
    size += article.text_of(*block).size();
    html += "<p>" + as_html(article.text_of(*block)) + "</p>\n";
  }
  if (size == 0 && article.page.description.empty()) return "";
  return "<p><b>" + as_html(article.page.title) + "</b></p>\n" +
         (size > 0 ? html : "<p>" + as_html(article.page.description) + "</p>\n");
}

}  // namespace wikicrawl

#include "extract/extractor.h"

#include "engines/engines.h"
#include "extract/blocks/block_reader.h"
#include "extract/challenge.h"
#include "extract/dictionary/entries.h"
#include "extract/disambiguation.h"
#include "extract/failed_calls.h"
#include "extract/line_text.h"
#include "html/encoding.h"
#include "text/languages.h"
#include "text/unicode.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

constexpr std::size_t kDescriptionCharacters = 300;

/// Returns the nearest `lang` on the content element, on an ancestor, or on a wrapper just inside it.
std::string language_of_content(const Node& content) {
  const Node* inner = content.find_class("mw-parser-output");
  for (const Node* node = inner != nullptr && inner->parent() == &content ? inner : &content; node != nullptr;
       node = node->parent()) {
    if (std::string tag = normalise_language_tag(node->attribute("lang")); !tag.empty()) return tag;
  }
  return "";
}

std::string title_of(const PageFacts& facts, const Node& root, const Node& content, const Url& url) {
  if (const Node* shown = facts.engine->find_title(facts, root, content)) {
    if (std::string line = read_line(*shown); !line.empty()) return line;
  }
  if (!facts.page_name.empty()) return printable(facts.page_name);
  std::string title = clean_line(facts.html_title);
  // Prefer the heading if the title contains it, as it lacks the site's name.
  if (const Node* heading = content.find(Tag::H1)) {
    std::string line = read_line(*heading);
    if (!line.empty() && (title.empty() || contains(title, line))) return line;
  }
  return title.empty() ? clean_line(html::to_utf8_html(percent_decode(url.path.substr(1)), "")) : title;
}

std::string shortened(std::string_view text) {
  std::string_view start = first_characters(text, kDescriptionCharacters);
  if (start.size() == text.size()) return std::string(text);
  if (const std::size_t space = start.rfind(' ');
      space != std::string_view::npos && space > start.size() / 2) {
    start = start.substr(0, space);
  }
  return std::string(start) + "…";
}

/// Returns the first sense of an entry, else the first paragraph that is more than a label.
std::string_view first_statement(const Article& article) {
  for (const Entry& entry : article.entries) {
    if (!entry.senses.empty()) return entry.senses[0].gloss;
  }
  constexpr std::size_t kLongestLabel = 60;
  std::string_view label;
  for (const Block& block : article.structure.blocks) {
    if (block.kind == Block::Kind::Heading && !label.empty()) break;
    if (block.kind != Block::Kind::Paragraph || block.begin == block.end) continue;
    const std::string_view text = article.text_of(block);
    if (text.size() > kLongestLabel || ByteSet(".!?")(text.back()) || text.ends_with("。")) return text;
    if (label.empty()) label = text;
  }
  return label.empty() ? before(article.page.text, "\n") : label;
}

Strings clean_categories(const Strings& names) {
  Strings clean;
  StringSet seen{""};
  for (const std::string& name : names) {
    if (std::string line = clean_line(name); seen.insert(line).second) clean.push_back(std::move(line));
  }
  return clean;
}

void add_known_facts(const KnownPage& known, const Url& url, PageFacts& facts) {
  const WikiEngine& engine = engine_of(*known.wiki);
  facts.engine = &engine;
  facts.is_wiki_page = true;
  facts.wiki = *known.wiki;
  facts.page_name = known.title;
  facts.redirected_from.clear();
  facts.namespace_id = engine.namespace_of(*known.wiki, known.title);
  facts.base = url;
  if (facts.language.empty()) facts.language = known.wiki->language;
}

}  // namespace

void read_content(const Node& content, const SiteEngine& engine, const Url& base, bool is_wiktionary,
                  Article& article) {
  PageContent& page = article.page;
  if (&engine == &mediawiki_engine()) read_entries(content, is_wiktionary, article);
  read_blocks(content, engine, base, article);
  if (page.description.empty()) page.description = shortened(first_statement(article));
}

ParsedPage parse_page(std::string bytes, std::string_view content_type, const Url& url,
                      std::string_view agent, const KnownPage& known) {
  const html::Document document(html::to_utf8_html(std::move(bytes), content_type));
  ParsedPage parsed;
  parsed.facts = read_page_facts(document, url, agent);
  if (known.wiki != nullptr) add_known_facts(known, url, parsed.facts);
  const PageFacts& facts = parsed.facts;
  const Node& content = facts.engine->find_content(document.root());

  Article& article = parsed.article;
  PageContent& page = article.page;
  page.url = facts.wiki && !facts.page_name.empty()
                 ? engine_of(*facts.wiki).page_url(*facts.wiki, facts.page_name)
                 : url.str();
  page.title = title_of(facts, document.root(), content, url);
  page.lang = language_of_content(content);
  if (page.lang.empty()) page.lang = facts.language;
  page.namespace_id = facts.namespace_id;
  page.revision = facts.revision;
  page.licence = facts.licence;

  page.categories = clean_categories(facts.categories);
  page.description = clean_line(facts.description);
  page.ids = facts.ids;
  page.edited_at = facts.edited_at;
  const bool is_wiktionary = facts.wiki && facts.wiki->is_wiktionary;
  read_content(content, *facts.engine, facts.base, is_wiktionary, article);
  article.structure.is_disambiguation = !is_wiktionary && is_disambiguation(page, document.root());

  article.is_degraded = facts.engine == &mediawiki_engine() && content.find_if([&](const Node& node) {
    return is_failed_call(node, page.lang);
  }) != nullptr;
  parsed.links = read_links(document.root(), content, facts, url);
  parsed.challenge = find_challenge(document, facts, page);
  return parsed;
}

}  // namespace wikicrawl

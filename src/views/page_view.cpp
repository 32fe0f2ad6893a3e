#include "views/page_view.h"

#include "text/word_breaker.h"
#include "views/reference_sections.h"

namespace wikicrawl {
namespace {

std::vector<PageSection> sections_of(const Article& article) {
  const Structure& structure = article.structure;
  std::vector<PageSection> sections(1);
  StringMap<int> uses;
  auto reference = structure.references.begin();
  for (std::size_t i = 0; i <= structure.blocks.size(); ++i) {
    for (; reference != structure.references.end() && *reference <= i; ++reference)
      sections.back().has_references = true;
    if (i == structure.blocks.size()) break;
    const Block& block = structure.blocks[i];
    if (block.kind != Block::Kind::Heading) {
      sections.back().blocks.push_back(&block);
      continue;
    }
    // MediaWiki makes an anchor of the heading, and numbers its repeats.
    std::string anchor = replace_all(article.text_of(block), " ", "_");
    if (const int use = ++uses[ascii_lower(anchor)]; use > 1) anchor += "_" + std::to_string(use);
    for (const Span& span : article.spans_of(block)) {
      if (span.kind == Span::Kind::Anchor) anchor = span.value;
    }
    sections.push_back({.heading = &block, .anchor = std::move(anchor)});
  }
  return sections;
}

void append_line(std::string& text, std::string_view line) {
  if (!line.empty()) text.append(text.empty() ? "" : "\n").append(line);
}

}  // namespace

PageView::PageView(Article whole, const TextChoice& choice)
    : article(std::move(whole)),
      sections(sections_of(article)),
      shows_headings(choice.parts.has(Block::Kind::Heading)),
      is_whole_(!choice.drops_text()) {
  if (choice.no_reference_sections) has_lost_references = remove_reference_sections(article, sections);
  for (PageSection& section : sections)
    std::erase_if(section.blocks, [&](const Block* block) { return !choice.parts.has(block->kind); });
}

std::vector<const Block*> PageView::blocks() const {
  std::vector<const Block*> all;
  for (const PageSection& section : sections) {
    if (shows_headings && section.heading != nullptr) all.push_back(section.heading);
    all.insert(all.end(), section.blocks.begin(), section.blocks.end());
  }
  return all;
}

std::string PageView::text_of(const PageSection& section) const {
  std::string text;
  for (const Block* block : section.blocks) append_line(text, article.text_of(*block));
  return text;
}

bool PageView::has_words(std::uint64_t least) const {
  std::uint64_t count = 0;
  WordBreaker breaker(article.page.lang);
  for (const Block* block : blocks()) {
    if (count < least) breaker.split(article.text_of(*block), [&](std::string_view /*word*/) { ++count; });
  }
  return count >= least;
}

Article PageView::take_text() && {
  if (is_whole_) return std::move(article);
  std::string text;
  std::vector<LanguageRun> runs;
  const auto set_language = [&](std::size_t begin, std::string_view language) {
    if (language != (runs.empty() ? std::string_view() : runs.back().lang))
      runs.push_back({static_cast<std::uint32_t>(begin), std::string(language)});
  };
  auto run = article.runs.begin();
  std::string_view language;
  for (const Block* block : blocks()) {
    if (block->begin == block->end) continue;
    append_line(text, article.text_of(*block));
    const std::size_t begin = text.size() - (block->end - block->begin);
    for (; run != article.runs.end() && run->begin <= block->begin; ++run) language = run->lang;
    set_language(begin, language);
    for (; run != article.runs.end() && run->begin < block->end; ++run)
      set_language(begin + run->begin - block->begin, language = run->lang);
  }
  article.page.text = std::move(text);
  article.runs = std::move(runs);
  return std::move(article);
}

}  // namespace wikicrawl

#include "views/reference_sections.h"

#include "base/tables.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

bool names_references(std::string_view heading) {
  static const StringSet headings = [] {
    StringSet all;
    for (const TableRow& row : read_table("reference_headings.tsv")) {
      for (const std::string_view name : row) all.insert(fold_case(to_nfc(name)));
    }
    return all;
  }();
  return headings.contains(fold_case(trim(heading.substr(0, heading.find_last_not_of(':') + 1))));
}

/// What the lines of a section and its subsections are.
struct Content {
  void add(const Article& article, const PageSection& section) {
    constexpr std::size_t kLongestLabel = 80;
    has_references |= section.has_references;
    for (const Block* block : section.blocks) {
      const std::span<const Span> spans = article.spans_of(*block);
      const std::string_view text = article.text_of(*block);
      const bool is_item = block->kind == Block::Kind::List;
      const auto link = std::ranges::find(spans, Span::Kind::Link, &Span::kind);
      const bool is_link = link != spans.end() && (is_item || 2 * (link->end - link->begin) > text.size());
      const auto is_leading_link = [&](const Span& span) {
        return span.kind == Span::Kind::WikiLink && span.begin == block->begin;
      };
      if (is_link || (is_item && (contains(text, "ISBN") || contains(text, "://")))) {
        ++sources;
      } else if (is_item) {
        ++(std::ranges::any_of(spans, is_leading_link) ? article_links : other_items);
      } else if (block->kind != Block::Kind::Caption &&
                 (!block->is_prose() || text.size() > kLongestLabel || text.ends_with('.'))) {
        ++other_blocks;
      }
    }
  }

  /// Returns whether it is a list of sources, with at most a line or two about them.
  [[nodiscard]] bool is_of_sources() const {
    return (has_references || sources > 0) && sources >= 5 * other_blocks &&
           sources >= 2 * (article_links + other_items);
  }

  bool has_references = false;
  std::size_t sources = 0;  ///< Links to other sites, and books.
  std::size_t article_links = 0;
  std::size_t other_items = 0;
  std::size_t other_blocks = 0;
};

std::size_t end_of_subsections(const std::vector<PageSection>& sections, std::size_t first) {
  std::size_t end = first + 1;
  while (end < sections.size() && sections[end].level() > sections[first].level()) ++end;
  return end;
}

}  // namespace

bool remove_reference_sections(const Article& article, std::vector<PageSection>& sections) {
  const auto is_named = [&](const PageSection& section) {
    return section.level() > 1 && names_references(article.text_of(*section.heading));
  };
  // The appendices begin after the last section with prose or tables.
  std::size_t appendices = 1;
  for (std::size_t i = 1; i < sections.size();
       i = is_named(sections[i]) ? end_of_subsections(sections, i) : i + 1) {
    Content own;
    own.add(article, sections[i]);
    if (!is_named(sections[i]) && own.other_blocks > 0 && !own.is_of_sources()) appendices = i + 1;
  }

  std::vector<PageSection> kept;
  bool follows_references = false;
  for (std::size_t i = 0; i < sections.size();) {
    // A heading of level 1 is a page's title.
    const std::size_t end = sections[i].level() > 1 ? end_of_subsections(sections, i) : i;
    Content content;
    for (std::size_t j = i; j < end; ++j) content.add(article, sections[j]);
    const bool is_appendix = i >= appendices;
    const bool is_only_links =
        content.other_blocks == 0 && content.sources + content.article_links >= content.other_items;
    const bool is_removed =
        end > i &&
        (is_named(sections[i]) || (content.is_of_sources() && (content.has_references || is_appendix)) ||
         (is_appendix && follows_references && is_only_links));
    follows_references |= is_removed && is_appendix && content.has_references;
    if (!is_removed) kept.push_back(std::move(sections[i]));
    i = is_removed ? end : i + 1;
  }
  const bool has_removed = kept.size() < sections.size();
  sections = std::move(kept);
  return has_removed;
}

}  // namespace wikicrawl

#pragma once

#include "model/article.h"
#include "views/text_choice.h"

namespace wikicrawl {

/// A heading, and the blocks up to the next one.
struct PageSection {
  const Block* heading = nullptr;  ///< Null for the lead.
  std::vector<const Block*> blocks{};
  bool has_references = false;  ///< A list of them was left out of it.
  std::string anchor{};

  [[nodiscard]] int level() const { return heading != nullptr ? heading->level : 0; }
};

/// The chosen blocks of a page, in their sections. The first section is the lead.
class PageView {
 public:
  PageView(Article whole, const TextChoice& choice);
  PageView(const PageView&) = delete;
  PageView& operator=(const PageView&) = delete;
  ~PageView() = default;

  /// Returns the chosen blocks with the headings, if those are chosen.
  [[nodiscard]] std::vector<const Block*> blocks() const;
  [[nodiscard]] std::string text_of(const PageSection& section) const;
  [[nodiscard]] std::string_view heading_of(const PageSection& section) const {
    return section.heading != nullptr ? article.text_of(*section.heading) : "";
  }
  [[nodiscard]] bool has_words(std::uint64_t least) const;
  /// Returns the article with only the chosen text. The offsets of its structure no longer hold.
  Article take_text() &&;

  Article article;
  std::vector<PageSection> sections;
  const bool shows_headings;
  bool has_lost_references = false;

 private:
  const bool is_whole_;
};

}  // namespace wikicrawl

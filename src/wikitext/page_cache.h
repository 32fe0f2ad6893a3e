#pragma once

#include <memory>

#include "wikitext/page_source.h"
#include "wikitext/page_state.h"
#include "wikitext/preprocess/tree.h"

namespace wikicrawl::wikitext {

/// Keeps the pages that one thread's renderings have read, so that each template is parsed once.
class PageCache {
 public:
  class Page {
   public:
    Page(Title own_title, SourceText own_source)
        : title(std::move(own_title)), source(std::move(own_source)) {}
    /// Returns the page's tree as a template.
    [[nodiscard]] Nodes tree(const SiteConfig& site) const;

    const Title title;
    const SourceText source;

   private:
    friend class PageCache;
    mutable std::optional<std::vector<Node>> tree_;
    std::uint64_t last_rendering_ = 0;
  };

  /// Makes an empty cache. A null `source` has no pages.
  PageCache(const SiteConfig& site, const PageSource* source) : site_(site), source_(source) {}

  /// Starts a rendering. What the calls below return stays valid until the next one starts.
  void begin_rendering();

  // These note in `state` what its rendering depends on, and throw LimitExceeded if it has read too much.
  /// Reads a page; null if there is none.
  const Page* read(const Title& title, PageState& state);
  /// Reads a module to run it, so that its comments do not count.
  const Page* read_module(const Title& title, PageState& state);
  /// Reads a page, or its target if it is a redirect.
  const Page* read_through_redirects(const Title& title, PageState& state);
  bool exists(const Title& title, PageState& state) const;
  bool has_all_templates(PageState& state) const;
  /// Notes that the rendering shows where in a module some code stands.
  void note_line_numbers(PageState& state) const;

 private:
  struct Entry {
    std::unique_ptr<Page> page;
    bool is_unknown = false;
  };

  void note_unknown(const Title& title, PageState& state) const;

  const SiteConfig& site_;
  const PageSource* source_;
  StringMap<Entry> pages_;
  std::size_t bytes_ = 0;
  std::uint64_t rendering_ = 0;
  std::size_t bytes_of_rendering_ = 0;  ///< Whether they were cached or not, so that the limit is exact.
};

}  // namespace wikicrawl::wikitext

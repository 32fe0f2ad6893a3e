#pragma once

#include <string>

#include "model/render_problem.h"

namespace wikicrawl {

/// The text of a page that templates may read, but that is not in the corpus as an article: a template, a
/// module, a category's page, or an article that a filter leaves out.
struct RawPage {
  std::string title;  ///< With its namespace.
  std::string text;
  std::string redirect;  ///< The title that it redirects to, or empty.
  std::int64_t revision = 0;
  std::int64_t time = 0;
};

struct PackedRawPage {
  std::string key;
  std::string packed;  ///< Empty if the wiki no longer has the page.
  std::int64_t revision = 0;
  int namespace_id = 0;
  InputHash hash = 0;
  std::string title{};
  std::int64_t time = 0;  ///< Of the revision.
};

/// A change of a template or a module, by which a stopped build can name its likely cause.
struct TemplateEdit {
  std::uint64_t number = 0;  ///< Counts up from 1.
  std::string title;
  std::int64_t revision = 0;  ///< 0 if it was deleted, or only a log names the change.
  std::int64_t time = 0;
  InputHash hash = 0;
};

/// How a page was rendered. Of a page that its wiki has rendered, only `is_degraded` is known.
struct Rendering {
  /// That of a page which was rendered without reading the store.
  static constexpr std::uint64_t kFirstGeneration = 1;

  std::uint64_t generation = 0;  ///< See RenderState. 0 in a released store.
  RenderInputs inputs = RenderInputs::Anything;
  std::uint32_t errors = 0;  ///< Calls that failed.
  bool has_problems = false;
  bool is_degraded = false;        ///< A call has failed, or a template, a module or a tag is lacking.
  bool lacks_shared_data = false;  ///< It has asked Wikidata or Commons.

  bool operator==(const Rendering&) const = default;
};

/// Which pages from wikitext are rendered with what the store now holds. Each change of a page's inputs
/// starts a new generation, which outdates any number of pages without touching them.
struct RenderState {
  std::uint64_t pages = 0;
  std::uint64_t errors = 0;
  // The last generation that a change has outdated, and the pages of later ones, for each kind of inputs.
  std::uint64_t outdated_by_anything = 0;
  std::uint64_t outdated_by_non_articles = 0;
  std::uint64_t current_with_anything = 0;
  std::uint64_t current_with_non_articles = 0;
  std::uint64_t current_with_nothing = 0;
  bool has_templates = false;
  std::uint64_t last_claimed = 0;  ///< The id up to which workers have taken pages to render.
  std::int64_t newest_edit = 0;    ///< Of the wikitext that came through an API.
  /// Whether changes are listed one by one; see RenderInputTable.
  bool lists_changes = false;
  // The degraded ones among the current pages.
  std::uint64_t degraded_with_anything = 0;
  std::uint64_t degraded_with_non_articles = 0;
  std::uint64_t degraded_with_nothing = 0;
  std::uint64_t lacking_shared_data = 0;
  // The last generation that was outdated by a change which is not listed.
  std::uint64_t unlisted_for_anything = 0;
  std::uint64_t unlisted_for_non_articles = 0;
  /// The last generation that new settings have outdated, also for the pages that read nothing else.
  std::uint64_t outdated_by_settings = 0;

  [[nodiscard]] std::uint64_t generation() const { return outdated_by_anything + 1; }
  [[nodiscard]] std::uint64_t unrendered() const {
    return pages - current_with_anything - current_with_non_articles - current_with_nothing;
  }
  /// Returns the pages that are rendered with what the store now holds, and degraded all the same.
  [[nodiscard]] std::uint64_t degraded() const {
    return degraded_with_anything + degraded_with_non_articles + degraded_with_nothing;
  }
  [[nodiscard]] bool is_current(const Rendering& page) const;
  /// Returns the same generations, with no page counted.
  [[nodiscard]] RenderState without_pages() const;

  /// Adds a page to the counts, or takes it away: `change` is 1 or -1.
  void count(const Rendering& page, int change);
  /// Notes that an article has changed, or with NonArticles, a page of another namespace.
  void note_change(RenderInputs changed);
  /// Outdates every page.
  void note_new_settings();

  bool operator==(const RenderState&) const = default;
};

}  // namespace wikicrawl

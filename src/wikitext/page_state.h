#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>

#include "model/render_problem.h"
#include "wikitext/site_config.h"

namespace wikicrawl::wikitext {

/// Ends one call of the page, and costs only that call's output.
struct LimitExceeded : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Counts work in units that do not depend on the machine. Each call has a limit, and the page has one for
/// all calls together. After that, each call still gets a little, so that a page keeps its cheap ones.
class WorkBudget {
 public:
  struct Limits {
    std::uint64_t call;
    std::uint64_t page;
    std::uint64_t after_page;
  };

  explicit WorkBudget(Limits limits) : limits_(limits) {}

  void begin_call() {
    limit_ = spent_ + (spent_ < limits_.page       ? limits_.call
                       : spent_ < 2 * limits_.page ? limits_.after_page
                                                   : 0);
  }
  /// Returns false once the call is over its limit.
  [[nodiscard]] bool spend(std::uint64_t units) {
    spent_ += units;
    if (spent_ <= limit_) return true;
    spent_ = limit_ + 1;  // Work that was refused costs the page nothing.
    return false;
  }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }

 private:
  Limits limits_;
  std::uint64_t spent_ = 0;
  std::uint64_t limit_ = 0;
};

/// Strip markers stand in the wikitext for finished HTML, which later passes must not touch.
class StripMarkers {
 public:
  enum class Kind : std::uint8_t {
    General,  ///< It is put back before paragraphs are made.
    Nowiki,   ///< It is put back last.
  };

  struct Item {
    Kind kind;
    std::string html;
    std::optional<std::string> source{};  ///< The content of a <nowiki>, for Lua.
  };

  static constexpr std::string_view kPrefix = "\x7F'\"`UNIQ--";
  static constexpr std::string_view kSuffix = "-QINU`\"'\x7F";

  /// Returns the marker. Modules know its shape.
  std::string add(std::string_view tag, Item item);
  /// Replaces each marker by what `replacement` gives; where that is nothing, the marker stays.
  [[nodiscard]] std::string replace(
      std::string_view text,
      const std::function<std::optional<std::string_view>(const Item&)>& replacement) const;
  /// Puts back the HTML of one kind, or of both.
  [[nodiscard]] std::string restore(std::string text, std::optional<Kind> kind) const;
  [[nodiscard]] std::string remove(std::string_view text) const;
  /// Returns the marker of the heading with this number. It stands for nothing.
  static std::string of_heading(std::size_t number);
  /// Returns the length of the marker that the text starts with, or 0.
  static std::size_t size_at_start(std::string_view text);

 private:
  /// Returns what a marker stands for, or null.
  [[nodiscard]] const Item* find(std::string_view marker) const;

  std::vector<Item> items_;
};

/// What the passes over one page share, and what they find besides its HTML.
class PageState {
 public:
  PageState(const SiteConfig& own_site, Title own_title) : site(own_site), title(std::move(own_title)) {}

  /// Notes a problem for `quality`, which costs the page no content by itself.
  void note(RenderProblem::Kind kind, std::string_view detail);
  /// Notes a call that failed, and marks the page as degraded.
  void note_failure(RenderProblem::Kind kind, std::string_view detail);
  /// Notes what only Wikidata or Commons could answer.
  void note_shared_data(std::string_view detail);
  void depends_on(RenderInputs more) { inputs = std::min(inputs, more); }
  void add_category(const std::string& name);

  const SiteConfig& site;
  const Title title;
  StripMarkers markers;

  Strings categories;
  Strings linked_articles;  ///< With repeats.
  std::vector<RenderProblem> problems;
  std::uint64_t failed_calls = 0;  ///< Those that no stand-in has replaced.
  std::uint64_t shared_data_requests = 0;
  bool is_degraded = false;
  RenderInputs inputs = RenderInputs::Nothing;
  std::vector<InputHash> reads;              ///< With repeats.
  std::map<std::string, int> unknown_pages;  ///< Their titles and namespaces; see PageSource::is_unknown().
  std::uint64_t unknown_reads = 0;           ///< How often it has asked for one of those.
  bool is_hidden_category = false;
  bool is_disambiguation = false;
  bool converts_text = true;  ///< To a language variant, as does the next.
  bool converts_title = true;
  StringSet missing_templates;   ///< The wiki shows a red link for each, which is not text.
  bool lacks_templates = false;  ///< A stand-in took the place of one.

 private:
  StringSet categories_seen_;
};

/// Escapes text so that neither wikitext nor HTML finds markup in it.
std::string escape_wikitext(std::string_view text);
/// Escapes text for HTML. Character references stay as they are if `keeps_references`.
std::string escape_html(std::string_view text, bool keeps_references = false);

}  // namespace wikicrawl::wikitext

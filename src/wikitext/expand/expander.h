#pragma once

#include <functional>

#include "wikitext/expand/frame.h"
#include "wikitext/page_cache.h"

namespace wikicrawl::wikitext {

class Expander;

/// Runs #invoke.
class ScriptRunner {
 public:
  virtual ~ScriptRunner() = default;
  /// Runs a module's function. `frame` has the module's title and the call's own arguments.
  virtual std::string invoke(Expander& expander, Frame& frame, std::string_view function) = 0;
};

/// What a page is rendered with, besides its text.
struct PageSetting {
  std::int64_t now = 0;  ///< What the wiki's clock is taken to show.
  std::int64_t revision = 0;
  std::int64_t revision_time = 0;
  /// Ranges of the text whose templates are all left to the stand-ins.
  std::vector<std::string_view> unrendered_parts{};
};

/// A failed call shows nothing, but #iferror can tell it from an empty result.
inline constexpr std::string_view kErrorMark = R"(<strong class="error"></strong>)";

/// Expands the templates, parameters, functions and extension tags of one page.
class Expander {
 public:
  Expander(PageState& own_state, PageCache& own_pages, const PageSetting& own_facts,
           ScriptRunner& own_scripts, const StandIns& stand_ins);

  /// Returns the page's own text.
  std::string expand_page(std::string_view text);

  void expand(Nodes nodes, Frame& frame, std::string& out);
  std::string expand(Nodes nodes, Frame& frame);
  std::string expand_trimmed(Nodes nodes, Frame& frame);
  /// Expands text that is no page's, such as a module's or a tag's.
  std::string expand_text(std::string_view text, Frame& frame);
  /// Expands text with a strip marker in each heading. Modules tell their section by its number.
  std::string expand_marking_headings(std::string_view text, Frame& frame);
  const std::string& value_of(Frame::Argument& argument, Frame& frame);

  /// Makes a frame for a call from `caller` with these arguments.
  Frame make_frame(Title title, std::span<const Part> parts, Frame& caller);
  /// Expands `nodes` of the page `callee.title`, unless that is being expanded already.
  void expand_template(Nodes nodes, Frame& callee, std::string& out);
  /// Parses a template's name as typed in braces, so perhaps relative to the page.
  [[nodiscard]] std::optional<Title> template_title(std::string_view name) const;

  /// Throws LimitExceeded when the current call has had its share. A unit is a node, or 16 bytes.
  void spend(std::uint64_t units);
  /// Notes that the page depends on the date.
  std::int64_t now();

  PageState& state;
  PageCache& pages;
  const PageSetting& facts;
  ScriptRunner& scripts;

 private:
  class Depth;

  void expand_outermost_call(const Node& call, Frame& frame, std::string& out);
  void expand_call(const Node& call, Frame& frame, std::string& out);
  /// Expands a variable or a function. Returns false if `name` is neither.
  bool expand_magic(std::string_view name, const Node& call, Frame& frame, std::string& out);
  void transclude(const Title& title, std::string_view name, const Node& call, Frame& frame,
                  std::string& out);
  /// Replaces the template's output, from `start` on, by its stand-in if the call has failed.
  void replace_if_failed(std::string_view name, Frame& callee, std::uint64_t failures_before,
                         std::size_t start, std::string& out);
  /// Replaces a call that has passed a limit by what the stand-ins make of it.
  void expand_without_source(const Node& call, Frame& frame, std::string& out);
  /// Returns false, and adds nothing, if the template has no stand-in.
  bool expand_stand_in(std::string_view name, Frame& callee, std::string& out);
  void expand_parameter(const Node& parameter, Frame& frame, std::string& out);
  void expand_as_text(const Node& node, std::string_view name, Frame& frame, std::string& out);

  const StandIns& stand_ins_;
  WorkBudget budget_;
  const std::string* page_output_ = nullptr;
  std::size_t headings_ = 0;  ///< Those expanded so far, on the page and in its templates.
  std::size_t depth_ = 0;
  std::size_t open_calls_ = 0;
  bool uses_source_ = true;  ///< False within PageSetting::unrendered_parts.
};

}  // namespace wikicrawl::wikitext

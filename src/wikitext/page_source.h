#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wikitext/site_config.h"

namespace wikicrawl::wikitext {

struct SourceText {
  std::string text;
  std::string redirect{};  ///< The title that the page redirects to, or empty.
};

/// The pages that a rendering may read. They must not change while a Renderer lives.
class PageSource {
 public:
  virtual ~PageSource() = default;

  /// Nothing if there is no such page.
  [[nodiscard]] virtual std::optional<SourceText> read(const Title& title) const = 0;
  [[nodiscard]] virtual bool exists(const Title& title) const = 0;
  /// Then a template that it lacks is missing on the wiki too, and gets no stand-in.
  [[nodiscard]] virtual bool has_all_templates() const = 0;
};

/// A call of a template that the source lacks, with its arguments expanded.
struct MissingTemplateCall {
  std::string_view name;
  std::vector<std::string> positional;
  std::vector<std::pair<std::string, std::string>> named;
  std::string_view page_title;
  /// The page's expanded text up to the call. Nothing for a call within another one.
  std::optional<std::string_view> preceding_text;
};

/// Gives the wikitext that stands in for a missing template, which may be empty.
using StandIns = std::function<std::string(const MissingTemplateCall& call)>;

}  // namespace wikicrawl::wikitext

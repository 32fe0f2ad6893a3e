#pragma once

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

  /// Reads a page. Nothing if there is none.
  [[nodiscard]] virtual std::optional<SourceText> read(const Title& title) const = 0;
  [[nodiscard]] virtual bool exists(const Title& title) const = 0;
  /// Returns whether the wiki may have another text for the page than read() gives, so that it should be
  /// fetched. Without `needs_text`, only whether the page exists counts.
  [[nodiscard]] virtual bool is_unknown(const Title& /*title*/, std::string_view /*full_title*/,
                                        bool /*needs_text*/) const {
    return false;
  }
  /// Returns whether a template or a module that it lacks is missing on the wiki too.
  [[nodiscard]] virtual bool has_all_templates() const = 0;
};

/// A call of a template that is missing or has failed, with its arguments expanded.
struct MissingTemplateCall {
  std::string_view name;
  std::vector<std::string> positional;
  std::vector<std::pair<std::string, std::string>> named;
  std::string_view page_title;
  /// The page's expanded text up to the call. Nothing for a call within another one.
  std::optional<std::string_view> preceding_text;
};

class Expander;

/// Takes the place of templates that are missing or fail.
class StandIns {
 public:
  virtual ~StandIns() = default;
  /// Returns the wikitext that the template would show, which may be empty. Nothing if the template is
  /// unknown.
  [[nodiscard]] virtual std::optional<std::string> text_for(const MissingTemplateCall& call,
                                                            Expander& expander) const = 0;
  /// Returns whether the template gives the labels of a dictionary's sense.
  [[nodiscard]] virtual bool gives_labels(std::string_view name) const = 0;
  /// Returns whether the output of such a template can hold a label.
  [[nodiscard]] virtual bool shows_label(std::string_view name, std::string_view output) const = 0;
};

}  // namespace wikicrawl::wikitext

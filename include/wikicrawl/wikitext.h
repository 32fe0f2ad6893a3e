#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "wikicrawl/error.h"
#include "wikicrawl/observer.h"

namespace wikicrawl {

struct WikitextOptions {
  enum class Format : std::uint8_t { Html, Text, Markdown };

  std::string title = "Page";  ///< What {{PAGENAME}} gives.
  Format format = Format::Html;
  std::string site{};       ///< The host of the wiki whose templates count, if the store has several.
  std::string lang = "en";  ///< The wiki's language, if there is no store.
};

/// Renders any wikitext, with the templates, modules and settings that a store has at the time. It keeps what
/// it has read for the next call. Calls from several threads take turns.
class WIKICRAWL_API WikitextRenderer {
 public:
  /// Makes a renderer. With an empty `store`, every template is missing.
  explicit WikitextRenderer(std::string store = {});
  WikitextRenderer(const WikitextRenderer&) = delete;
  WikitextRenderer& operator=(const WikitextRenderer&) = delete;
  ~WikitextRenderer();

  /// Returns the HTML, or the text or the Markdown as the exports write them. Each missing template and each
  /// failed module is a warning.
  [[nodiscard]] std::string render(std::string_view wikitext, const WikitextOptions& options = {},
                                   const Observer& observer = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Has the `wikicrawl` program at this path render pages, in place of wikicrawl-worker. Call it before any
/// other function.
WIKICRAWL_API void set_worker_program(const std::string& path);

}  // namespace wikicrawl

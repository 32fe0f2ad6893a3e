#pragma once

#include <optional>
#include <string>

#include "extract/wikitext/page_renderer.h"

namespace wikicrawl::workers {

// What a worker and its parent say to each other. The parent sends a Job, and answers the worker's Reports
// with PageAnswers until one has the result. Before that, the parent names the variants that the worker must
// load, and the worker gives the reason why it cannot start, or none.

struct WorkerSetup {
  Wiki wiki;
  WikiSettings settings;
  std::int64_t now = 0;
  std::string only_lang;
  std::string variant;
  bool has_all_templates = false;
  int max_seconds = 0;  ///< Of CPU time, for one page.
};

struct Job {
  enum class Kind : std::uint8_t { Render, CheckData };

  Kind kind = Kind::Render;
  std::optional<WorkerSetup> setup;  ///< It holds for later jobs too.
  WikitextPage page;                 ///< It points into the message.
  DataReads data_to_check{};
};

struct Report {
  enum class Kind : std::uint8_t { Rendered, Failed, NeedsText, NeedsExistence, DataIsSame, DataDiffers };

  Kind kind = Kind::Rendered;
  wikitext::Title title{};  ///< Of the page that it needs.
  std::string failure{};
  wikitext::RenderedPage page{};
};

struct PageAnswer {
  bool exists = false;
  bool is_unknown = false;
  wikitext::SourceText source{};
};

/// Encodes a Job, a Report or a PageAnswer.
template <typename Message>
std::string encode_message(const Message& message);
/// Throws ChannelClosed if the bytes are damaged.
template <typename Message>
Message decode_message(std::string_view bytes);

}  // namespace wikicrawl::workers

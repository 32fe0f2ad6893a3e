#pragma once

#include "rendering/reextract.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// The parts of a run that touch the clock and the network.
struct RunSteps {
  std::function<CrawlResult()> crawl;  ///< Only its first call may begin a refresh.
  std::function<bool()> must_end;      ///< Called on any thread, before a page is rendered.
  ShowReextractProgress on_rendering;
};

/// Crawls and renders in turns, until the rendering reads no page that is still to be fetched.
CrawlResult crawl_and_render(Store& store, const RunSteps& steps);

}  // namespace wikicrawl

#pragma once

#include "crawl/coordinator.h"
#include "crawl/parser_pool.h"
#include "http/fetcher.h"

namespace wikicrawl {

/// All that the crawl loop knows of the world. Tests put fakes here.
struct CrawlDependencies {
  const Clock& clock;
  Fetcher& fetcher;
  ParserPool& parsers;
  Store& store;
  Coordinator& coordinator;
  Seconds tick{0.2};  ///< The longest time between two checks of `stop`, and two reports of progress.
};

}  // namespace wikicrawl

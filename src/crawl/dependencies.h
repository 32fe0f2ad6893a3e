#pragma once

#include "crawl/coordinator.h"
#include "crawl/login/credentials.h"
#include "crawl/parser_pool.h"
#include "http/fetcher.h"

namespace wikicrawl {

/// All that the crawl loop knows of the world. Tests put fakes here.
struct CrawlDependencies {
  static constexpr Seconds kTick{0.2};

  const Clock& clock;
  Fetcher& fetcher;
  ParserPool& parsers;
  Store& store;
  Coordinator& coordinator;
  Seconds tick =
      kTick;  ///< The longest time between two calls of `should_stop`, and two reports of progress.
  Credentials credentials{};
  std::function<bool()> should_stop = [] { return false; };
};

}  // namespace wikicrawl

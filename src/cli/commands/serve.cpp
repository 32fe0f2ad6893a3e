#include <thread>

#include "cli/commands/commands.h"
#include "cli/serving.h"
#include "cli/stop_signals.h"
#include "wikicrawl/corpus.h"

namespace wikicrawl::cli {
namespace {

int run_serve(const Arguments& arguments) {
  static_cast<void>(Corpus(subject_of(arguments).store));  // Fail early on a wrong --store.
  const std::atomic<bool>& stop = catch_stop_signals();
  const auto server = start_server(arguments);
  while (!stop) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  return stop_exit_code();
}

}  // namespace

Command serve_command() {
  return {"serve",
          "Show the crawl, its words and entries, search, the link graph and the builds in a browser",
          {},
          {{"listen", "ADDR",
            "HOST:PORT (default: 127.0.0.1:8080). A non-loopback address needs WIKICRAWL_TOKEN"},
           {"builds", "DIR", "The folder of builds to show (default: that of --config)", false, true},
           allow_host_flag()},
          {"wikicrawl serve", "wikicrawl serve --config wikicrawl.toml",
           "WIKICRAWL_TOKEN=$(openssl rand -hex 16) wikicrawl serve --listen 0.0.0.0:8080"},
          run_serve};
}

}  // namespace wikicrawl::cli

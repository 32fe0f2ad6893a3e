#pragma once

#include <functional>
#include <memory>

#include "cli/command.h"
#include "web/server.h"
#include "wikicrawl/observer.h"

namespace wikicrawl::cli {

/// Returns the store and the builds that the flags, or else the build of --config, name.
web::Subject subject_of(Arguments arguments);

Flag allow_host_flag();

/// Starts the server that --listen, --allow-host and WIKICRAWL_TOKEN describe. It serves until it is
/// destroyed.
std::unique_ptr<web::Server> start_server(const Arguments& arguments);

/// Returns --listen and --allow-host, for a command that fills the store.
Flags listen_flags();

/// Runs a command that fills the store, and returns its exit code. Meanwhile it shows the progress, catches
/// SIGINT and SIGTERM, and with --listen serves the web page.
int run_attended(const Arguments& arguments, const std::function<int(const Observer&)>& command);

}  // namespace wikicrawl::cli

#pragma once

#include <memory>

#include "cli/command.h"
#include "web/server.h"

namespace wikicrawl::cli {

Option allow_host_option();
/// Configured by --listen, --allow-host and WIKICRAWL_TOKEN. It serves until it is destroyed.
std::unique_ptr<web::Server> start_server(const Arguments& arguments);

/// --listen and --allow-host, for a command that changes the store.
std::vector<Option> listen_options();
/// Runs `command`, and with --listen serves the page meanwhile. Returns its exit code.
int run_with_server(const Arguments& arguments, const std::function<int()>& command);

}  // namespace wikicrawl::cli

#pragma once

#include <memory>

#include "cli/command.h"
#include "web/server.h"

namespace wikicrawl::cli {

Option allow_host_option();
/// Configured by --listen, --allow-host and WIKICRAWL_TOKEN. It serves until it is destroyed.
std::unique_ptr<web::Server> start_server(const Arguments& arguments);

}  // namespace wikicrawl::cli

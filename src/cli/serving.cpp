#include "cli/serving.h"

#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/hash.h"
#include "base/log.h"
#include "cli/progress.h"
#include "cli/stop_signals.h"
#include "options/config_file.h"
#include "options/values.h"
#include "wikicrawl/store.h"

namespace wikicrawl::cli {
namespace {

bool is_private(const Arguments& arguments, const std::string& store) {
  const auto is_given = [&](const char* flag) { return !arguments.text(flag).value_or("").empty(); };
  return is_given("user") || is_given("header-file") || is_given("cookies") || is_private_store(store);
}

std::string absolute_location(const std::string& location) {
  return location.empty() || contains(location, "://")
             ? location
             : std::filesystem::absolute(location).lexically_normal().string();
}

}  // namespace

web::Subject subject_of(Arguments arguments) {
  std::string config = arguments.text("config").value_or("");
  if (!config.empty()) {
    const ConfigFile file(config);
    if (std::ranges::none_of(file.sections(), is_output)) {
      config.clear();
    } else {
      file.apply("build", {{.name = "store", .is_path = true}, {.name = "builds", .is_path = true}},
                 arguments);
      if (!arguments.has("builds")) arguments.set("builds", {file.builds_folder()});
    }
  }
  return {absolute_location(store_location(arguments)), absolute_location(config),
          absolute_location(arguments.text("builds").value_or(""))};
}

Flag allow_host_flag() {
  return {"allow-host", "NAME",
          "A name by which browsers reach the server, besides its addresses and localhost", true};
}

std::unique_ptr<web::Server> start_server(const Arguments& arguments) {
  const char* variable =
      std::getenv("WIKICRAWL_TOKEN");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  std::string token(trim(variable != nullptr ? variable : ""));
  const web::Subject subject = subject_of(arguments);
  // Every user of this machine can reach a loopback address.
  const bool makes_token = token.empty() && is_private(arguments, subject.store);
  if (makes_token) token = random_hex(16);
  const web::AccessControl access(arguments.text("listen").value_or("127.0.0.1:8080"), token,
                                  split_lists(arguments.texts("allow-host")));
  auto server = web::start_server(access, subject, current_progress);
  log::info("serving at {}", server->url());
  if (makes_token)
    log::warn("the store is private, so the page asks for a password, with any user name: {}", token);
  return server;
}

Flags listen_flags() {
  return {{"listen", "ADDR", "Serve the page and the routes of 'serve' meanwhile, such as at 127.0.0.1:8080"},
          allow_host_flag()};
}

int run_attended(const Arguments& arguments, const std::function<int(const Observer&)>& command) {
  const auto server = arguments.has("listen") ? start_server(arguments) : nullptr;
  const int code = command(ProgressDisplay().stopping_observer());
  if (server) server->linger();
  return code;
}

}  // namespace wikicrawl::cli

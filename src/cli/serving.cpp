#include "cli/serving.h"

#include <cstdlib>

#include "base/error.h"
#include "base/hash.h"
#include "base/log.h"
#include "cli/privacy.h"
#include "cli/progress.h"
#include "cli/stop_signals.h"
#include "cli/word_output.h"

namespace wikicrawl::cli {
namespace {

web::WordChoice read_word_choice(const web::Parameters& parameters) {
  Arguments arguments;
  Strings names;
  for (const Option& option : word_flags()) {
    if (option.is_path()) continue;  // Clients must not name local files.
    names.push_back(option.name);
    const Strings values = parameters.all(option.name);
    if (values.empty()) continue;
    if (option.value_name.empty() && values.back() != "true" && values.back() != "false")
      fail_option(option.name, "is a switch", "Give true or false.");
    arguments.set(option.name, values);
  }
  const WordRequest request(arguments);
  return {request.options, request.format, names};
}

}  // namespace

Option allow_host_option() {
  return {"allow-host", "NAME",
          "A name by which browsers reach the server, besides its addresses and localhost", true};
}

std::unique_ptr<web::Server> start_server(const Arguments& arguments) {
  const char* variable =
      std::getenv("WIKICRAWL_TOKEN");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  std::string token(trim(variable != nullptr ? variable : ""));
  // Every user of this machine can reach a loopback address.
  const bool makes_token = token.empty() && is_private(arguments);
  if (makes_token) token = random_hex(16);
  const web::AccessControl access(arguments.text("listen").value_or("127.0.0.1:8080"), token,
                                  arguments.list("allow-host").value_or(Strings{}));
  auto server = web::start_server(access, store_location(arguments), read_word_choice, current_progress);
  log::info("serving at {}", server->url());
  if (makes_token)
    log::warn("the store is private, so the page asks for a password, with any user name: {}", token);
  return server;
}

std::vector<Option> listen_options() {
  return {{"listen", "ADDR", "Serve the page and the routes of 'serve' meanwhile, such as at 127.0.0.1:8080"},
          allow_host_option()};
}

int run_with_server(const Arguments& arguments, const std::function<int()>& command) {
  const auto server = arguments.has("listen") ? start_server(arguments) : nullptr;
  const int code = command();
  if (server && !catch_stop_signals()) server->linger();
  return code;
}

}  // namespace wikicrawl::cli

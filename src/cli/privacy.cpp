#include "cli/privacy.h"

#include <unistd.h>

#include "base/error.h"
#include "base/permissions.h"
#include "cli/command.h"
#include "store/backend.h"
#include "store/privacy.h"

namespace wikicrawl::cli {
namespace {

bool has_login(const Arguments& arguments) {
  return std::ranges::any_of(std::array{"user", "header-file", "cookies"},
                             [&](const char* flag) { return !arguments.text(flag).value_or("").empty(); });
}

bool may_be_private(const std::string& location) {
  try {
    return is_private_store(location);
  } catch (const Error&) {
    // The command itself reports the cause. A folder still has its permissions to go by.
    return is_on_postgres(location);
  }
}

}  // namespace

bool is_private(const Arguments& arguments) {
  return has_login(arguments) || may_be_private(store_location(arguments));
}

void protect_copies_of(const std::string& location) {
  inherit_permissions(location);
  if (may_be_private(location)) add_to_umask(private_umask(getegid()));
}

void protect_outputs(const Arguments& arguments, bool may_be_damaged) {
  if (has_login(arguments)) add_to_umask(private_umask(getegid()));
  const std::string location = store_location(arguments);
  may_be_damaged ? inherit_permissions(location) : protect_copies_of(location);
}

}  // namespace wikicrawl::cli

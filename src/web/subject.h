#pragma once

#include <string>

namespace wikicrawl::web {

/// What a server shows. Paths are absolute, so that the commands on the page work in any folder.
struct Subject {
  std::string store;
  std::string config{};  ///< The configuration file of a build, or empty.
  std::string builds{};  ///< The folder of its builds, or empty.
};

}  // namespace wikicrawl::web

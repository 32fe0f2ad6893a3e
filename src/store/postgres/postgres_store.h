#pragma once

#include <memory>
#include <string>

#include "store/backend.h"

namespace wikicrawl::postgres {

inline bool names_a_store(std::string_view location) {
  return location.starts_with("postgresql://") || location.starts_with("postgres://");
}

bool store_exists(const std::string& location);
std::unique_ptr<Backend> open_store(const std::string& location, Access access, Sharing sharing);
Sizes compact(const std::string& location);

}  // namespace wikicrawl::postgres

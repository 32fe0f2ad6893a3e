#pragma once

#include <memory>
#include <string>

#include "store/backend.h"

namespace wikicrawl::lmdb {

bool store_exists(const std::string& folder);
std::unique_ptr<Backend> open_store(const std::string& folder, Access access);
std::uint64_t back_up(const std::string& folder, const std::string& target);
Sizes compact(const std::string& folder);

}  // namespace wikicrawl::lmdb

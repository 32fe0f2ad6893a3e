#pragma once

#include <memory>
#include <string>

#include "store/store.h"

namespace wikicrawl::lmdb {

bool store_exists(const std::string& folder);
std::unique_ptr<Store> open_store(const std::string& folder, Access access);
Sizes back_up(const std::string& folder, const std::string& target);
Sizes compact(const std::string& folder);

}  // namespace wikicrawl::lmdb

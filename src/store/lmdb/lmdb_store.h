#pragma once

#include <memory>
#include <string>

#include "store/store.h"

namespace wikicrawl::lmdb {

bool store_exists(const std::string& folder);
std::unique_ptr<Store> open_store(const std::string& folder, Access access);

}  // namespace wikicrawl::lmdb

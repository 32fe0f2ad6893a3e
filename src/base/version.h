#pragma once

#include <string_view>

namespace wikicrawl {

std::string_view version();

}  // namespace wikicrawl

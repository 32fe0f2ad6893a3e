#pragma once

#include <fmt/format.h>

#include <utility>

#include "base/strings.h"
#include "wikicrawl/error.h"

namespace wikicrawl {

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(without_passwords(fmt::format(format, std::forward<Args>(args)...)));
}

template <typename... Args>
[[noreturn]] void fail_usage(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(without_passwords(fmt::format(format, std::forward<Args>(args)...)), Error::Kind::Usage);
}

/// Carries an Error that ends the run through code which would take it for the fault of one page. Throw it in
/// that Error's handler.
struct FatalError : std::exception {
  std::exception_ptr cause = std::current_exception();
};

}  // namespace wikicrawl

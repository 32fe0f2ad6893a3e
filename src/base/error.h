#pragma once

#include <fmt/format.h>

#include <exception>
#include <string_view>

#include "base/strings.h"
#include "wikicrawl/error.h"

namespace wikicrawl {

// Each of these throws an Error of one kind. A cause has no full stop, and advice is in whole sentences.
[[noreturn]] void fail(std::string_view cause, std::string_view advice = {});
[[noreturn]] void fail_usage(std::string_view cause, std::string_view advice = {});
[[noreturn]] void fail_input(std::string_view cause, std::string_view advice = {});
[[noreturn]] void fail_limit(std::string_view cause, std::string_view advice = {});
[[noreturn]] void fail_damaged(std::string_view cause, std::string_view advice = {});
[[noreturn]] void fail_stopped();

/// Throws a usage Error for one option. The cause reads on from the option's name.
[[noreturn]] void fail_option(std::string_view option, std::string_view cause, std::string_view advice = {});

/// Carries an Error that ends the run through code which would take it for the fault of one page. Throw it in
/// that Error's handler.
struct FatalError : std::exception {
  std::exception_ptr cause = std::current_exception();
};

}  // namespace wikicrawl

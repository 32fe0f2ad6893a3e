#pragma once

#include <gtest/gtest.h>

#include <string>

#include "base/strings.h"
#include "wikicrawl/error.h"

namespace wikicrawl::testing {

/// Returns the message of the Error that `action` throws, with its option as a flag.
template <typename Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.message("--" + error.option());
  }
  return "(no error)";
}

}  // namespace wikicrawl::testing

#define EXPECT_CONTAINS(text, part) EXPECT_PRED2(::wikicrawl::contains, text, part)

#pragma once

#include <cstdint>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl {

// Each of these reads the value of the option `name`, and throws a usage Error if it is wrong.

/// Reads true, yes, on or 1, or their opposites.
bool parse_switch(std::string_view name, std::string_view text);
std::uint64_t parse_count(std::string_view name, std::string_view text);
/// Reads seconds, or a number with s, m, h or d. "never" is infinity.
double parse_seconds(std::string_view name, std::string_view text);
/// Reads a number from 0 to `most`, with or without a percent sign.
double parse_percent(std::string_view name, std::string_view text, double most = 100);
/// Returns the value's index in `choices`.
std::size_t parse_choice(std::string_view name, std::string_view text, const Strings& choices);

/// Splits each value at its commas, and drops the repeats.
Strings split_lists(const Strings& values);

}  // namespace wikicrawl

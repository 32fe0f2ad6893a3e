#pragma once

#include <string>
#include <string_view>

namespace wikicrawl {

/// Converts a user's file to UTF-8 with LF line ends. The file is UTF-8, unless a byte order mark says
/// UTF-16 or UTF-32. Nothing is guessed: any other content is an Error that gives `name` and the cause.
std::string decode_text_file(std::string_view bytes, std::string_view name);

std::string read_text_file(const std::string& path);

}  // namespace wikicrawl

#pragma once

#include <string>
#include <string_view>

namespace wikicrawl {

/// The text of a file that a person saved, as UTF-8 with LF line ends: with or without a byte order
/// mark, in UTF-8, UTF-16 or UTF-32, with any line ends. Other encodings cannot be told apart safely,
/// so they are an Error that names `name` and the line.
std::string decode_text_file(std::string_view bytes, std::string_view name);

std::string read_text_file(const std::string& path);

}  // namespace wikicrawl

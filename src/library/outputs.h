#pragma once

#include "library/call.h"
#include "library/reading.h"
#include "wikicrawl/output.h"

namespace wikicrawl {

using ReceiveLines = std::function<void(std::string_view lines)>;

/// Writes one output of any kind, and returns the number of its words, pages or rows. Its options must be
/// valid.
std::uint64_t write_output(const Reading& reading, const OutputKind& kind, const std::string& path,
                           const Call& call);
/// Does the same with no file. Throws a usage Error for a kind that needs one.
std::uint64_t write_output(const Reading& reading, const OutputKind& kind, const ReceiveLines& receive,
                           const Call& call);

}  // namespace wikicrawl

#include "base/version.h"

namespace wikicrawl {

std::string_view version() { return WIKICRAWL_VERSION; }

}  // namespace wikicrawl

#pragma once

#include <string>
#include <string_view>

namespace wikicrawl {

/// By data/licences.tsv; empty if it has none for the host.
std::string usual_licence(std::string_view host);

}  // namespace wikicrawl

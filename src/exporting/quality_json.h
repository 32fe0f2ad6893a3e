#pragma once

#include "base/json_writer.h"
#include "wikicrawl/status.h"

namespace wikicrawl {

Json quality_json(const Quality& quality);

}  // namespace wikicrawl

#pragma once

#include "base/json_writer.h"
#include "model/article.h"

namespace wikicrawl {

/// Returns the entry in wiktextract's record format, which leaves out what is empty.
Json kaikki_json(const Entry& entry);

}  // namespace wikicrawl

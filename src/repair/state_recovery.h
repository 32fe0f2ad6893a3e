#pragma once

#include "repair/rebuild.h"

namespace wikicrawl {

// The first and the last stage of a repair: the records that describe the crawl as a whole.

/// Reads the crawl's settings, or infers what it can of them, and resets the counts that will be made anew.
void recover_settings(Rebuild& rebuild);

/// Queues the lost pages, has the listings read again where they may name lost URLs, and fills in the report.
void queue_what_is_lost(Rebuild& rebuild);

}  // namespace wikicrawl

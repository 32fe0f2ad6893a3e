#pragma once

#include <span>

#include "engines/engine.h"

namespace wikicrawl {

/// In the order of EngineKind, which is also the order of detection.
std::span<const WikiEngine* const> wiki_engines();
const WikiEngine& engine_of(const Wiki& wiki);

const WikiEngine& mediawiki_engine();
const WikiEngine& dokuwiki_engine();
/// For pages that no wiki engine detects.
const SiteEngine& generic_engine();

}  // namespace wikicrawl

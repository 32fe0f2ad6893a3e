#pragma once

#include "engines/engine.h"

namespace wikicrawl::mediawiki {

const TextApi& text_api();

}  // namespace wikicrawl::mediawiki

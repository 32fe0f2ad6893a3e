#pragma once

#include "options/option.h"
#include "wikicrawl/words.h"

namespace wikicrawl {

const OptionTable<WordOptions>& word_options();

}  // namespace wikicrawl

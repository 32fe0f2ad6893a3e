#pragma once

#include "base/strings.h"
#include "wikicrawl/page.h"

namespace wikicrawl {

/// Returns the subjects that a sense's labels name, with the wider ones, by data/topics.tsv.
Strings topics_of(const Sense& sense);

bool is_topic(std::string_view label);

}  // namespace wikicrawl

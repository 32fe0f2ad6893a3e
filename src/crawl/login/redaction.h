#pragma once

#include "base/strings.h"
#include "http/message.h"

namespace wikicrawl {

/// Takes `secrets` and the wiki's own form tokens out of a response, before anything can store or log it. A
/// secret that could as well be an ordinary word is left alone, as pages must keep their words.
void redact(Response& response, Strings secrets);

}  // namespace wikicrawl

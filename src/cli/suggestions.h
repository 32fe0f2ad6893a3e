#pragma once

#include "cli/command.h"

namespace wikicrawl::cli {

/// Returns advice on a flag that the command does not take, such as "Did you mean --lang? ". It may be empty.
std::string advice_on_flag(std::string_view typed, const Command& command);

/// Throws a usage Error that suggests `import`, if what was given as a start URL is a file to import.
void reject_dumps_as_urls(const Strings& operands, const std::optional<std::string>& store = {});

/// Quotes a word for the shell, unless it needs no quotes.
std::string shell_word(std::string_view word);

}  // namespace wikicrawl::cli

#pragma once

#include "cli/command.h"

namespace wikicrawl::cli {

Command crawl_command();
Command refresh_command();
Command build_command();
Command import_command();
Command reextract_command();
Command status_command();
Command extract_command();
Command explain_command();
Command failures_command();
Command quality_command();
Command retry_command();
Command search_command();
Command backlinks_command();
Command serve_command();
Command check_command();
Command repair_command();
Command compact_command();
Command backup_command();
Command copy_command();
Command completion_command();
/// Returns `words`, and each kind of `export`.
std::vector<Command> output_commands();

}  // namespace wikicrawl::cli

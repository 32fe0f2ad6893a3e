#pragma once

namespace wikicrawl::cli {

/// Makes SIGBUS a message and exit code 1. A store is mapped into memory, so a failing disk raises it, and so
/// does a file that is cut while in use.
void explain_bus_errors();

/// Makes a failed allocation on any thread a message and exit code 1.
void explain_lack_of_memory();

/// Makes a crash a message that points to `repair`. LMDB trusts its pages, and crashes on some damaged ones.
void suggest_repair_on_crash();

}  // namespace wikicrawl::cli

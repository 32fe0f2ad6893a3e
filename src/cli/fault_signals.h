#pragma once

namespace wikicrawl::cli {

/// A store is mapped into memory, so a failing disk or a file that is cut while in use raises SIGBUS. This
/// makes it a message and exit code 1.
void explain_bus_errors();

/// Makes a failed allocation on any thread a message and exit code 1.
void explain_lack_of_memory();

/// For the commands that only walk the store: LMDB trusts its pages, and crashes on some damaged ones.
void blame_the_store_for_crashes();
/// `part` is a literal, for that message.
void note_part_being_read(const char* part);

}  // namespace wikicrawl::cli

#include "cli/fault_signals.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <new>
#include <string_view>

#include "cli/command.h"

/// Sets mimalloc's error handler. It is null in the tests and under the sanitizers, which are not linked with
/// mimalloc.
extern "C" [[gnu::weak]] void mi_register_error(void (*handler)(int code, void* argument), void* argument);

namespace wikicrawl::cli {
namespace {

void say(std::string_view text) {
  if (write(STDERR_FILENO, text.data(), text.size()) < 0) _exit(kExitError);
}

extern "C" void on_fault(int number) {
  say(number == SIGBUS ? "wikicrawl: error: the store cannot be read, as its file is cut or damaged or its "
                         "disk is failing. Run 'wikicrawl repair', or restore a backup.\n"
                       : "wikicrawl: error: the program crashed while it read the store, which may be "
                         "damaged. Run 'wikicrawl repair', which leaves a sound store as it is.\n");
  _exit(kExitError);
}

void on_lack_of_memory() {
  say("wikicrawl: error: out of memory. What was committed is safe: free some, and run the command again.\n");
  _exit(kExitError);
}

}  // namespace

void explain_bus_errors() { std::signal(SIGBUS, on_fault); }

void explain_lack_of_memory() {
  std::set_new_handler(on_lack_of_memory);
  // mimalloc's operator new aborts without calling that handler.
  if (mi_register_error != nullptr)
    mi_register_error(
        [](int code, void* /*argument*/) {
          if (code == ENOMEM) on_lack_of_memory();
        },
        nullptr);
}

void suggest_repair_on_crash() {
  for (const int number : {SIGSEGV, SIGFPE, SIGABRT}) std::signal(number, on_fault);
}

}  // namespace wikicrawl::cli

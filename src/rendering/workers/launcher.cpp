// The program that starts a worker for a user of the shared library, whose path is its argument.
#include <dlfcn.h>

#include <cstdio>

int main(int argc, char** argv) {
  void* library = argc > 1 ? dlopen(argv[1], RTLD_LAZY) : nullptr;
  void* entry = library != nullptr ? dlsym(library, "wikicrawl_run_worker") : nullptr;
  if (entry != nullptr) reinterpret_cast<void (*)()>(entry)();
  const char* cause = dlerror();  // NOLINT(concurrency-mt-unsafe): there is one thread.
  std::fprintf(stderr, "wikicrawl: error: %s\n",
               cause != nullptr ? cause : "only libwikicrawl starts this program");
  return 1;
}

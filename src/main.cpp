#include "cli/program.h"
#include "rendering/workers/worker_main.h"

int main(int argc, char** argv) {
  wikicrawl::workers::run_if_worker(argc, argv);
  return wikicrawl::cli::run_program({argv + 1, argv + argc});
}

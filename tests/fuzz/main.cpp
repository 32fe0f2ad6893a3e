// libFuzzer's entry points. WIKICRAWL_FUZZ_TARGET names the target; without it, the program writes each
// target's seeds into a folder of that name.
#include <cstdint>
#include <cstdlib>
#include <filesystem>

#include "base/files.h"
#include "fuzz/targets.h"

namespace {

const wikicrawl::testing::FuzzTarget* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name =
      std::getenv("WIKICRAWL_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe): before any thread
  for (const auto& target : wikicrawl::testing::fuzz_targets()) {
    if (name != nullptr && target.name == name) chosen = &target;
    if (name != nullptr) continue;
    std::filesystem::create_directories(target.name);
    for (std::size_t i = 0; i < target.seeds.size(); ++i)
      wikicrawl::write_file(target.name + "/seed-" + std::to_string(i), target.seeds[i]);
  }
  if (chosen == nullptr) std::_Exit(name == nullptr ? 0 : 2);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  wikicrawl::testing::run_target(*chosen, {reinterpret_cast<const char*>(data), size});
  return 0;
}

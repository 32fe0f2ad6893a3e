#include "rendering/workers/worker_renderer.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "base/error.h"
#include "rendering/workers/confinement.h"
#include "support/files.h"
#include "support/wikitext.h"

namespace wikicrawl::testing {
namespace {

using workers::WorkerRenderer;

RenderSource source_with_slow_module() {
  return {pages_in_memory(
      {{"Module:slow", "return {f = function() while true do end end}"},
       {"Template:slow", "{{#invoke:slow|f}}{{#invoke:slow|f}}{{#invoke:slow|f}}{{#invoke:slow|f}}"},
       {"Module:m", "return {f = function() return mw.title.new('Template:t').exists end}"},
       {"Template:t", "{{{1}}} {{#invoke:m|f}} [[Category:c]] [[link]] {{lacking}}"}})};
}

void signal_workers(int number) {
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    const std::string children = read_file(thread.path() / "children");
    for (const std::string_view id : tokens(children, " "))
      kill(static_cast<pid_t>(parse_integer(id).value()), number);
  }
}

/// Signals the workers the first `times` that one reads the page "signal".
class SignallingPages final : public wikitext::PageSource {
 public:
  SignallingPages(int signal, int times) : signal_(signal), times_(times) {}

  [[nodiscard]] std::optional<wikitext::SourceText> read(const wikitext::Title& title) const override {
    if (title.text == "signal" && times_-- > 0) signal_workers(signal_);
    return wikitext::SourceText{title.text};
  }
  [[nodiscard]] bool exists(const wikitext::Title& /*title*/) const override { return true; }
  [[nodiscard]] bool has_all_templates() const override { return true; }

 private:
  int signal_;
  mutable int times_;
};

TEST(WorkerRenderer, GivesWhatALocalRendererGives) {
  const WikitextPage page{"a {{t|b}} {{#property:P1}} __DISAMBIG__", "word"};
  const auto local = LocalRenderer(small_wiki(), source_with_slow_module()).render(page);
  const auto remote = WorkerRenderer(small_wiki(), source_with_slow_module()).render(page);
  EXPECT_TRUE(contains(remote.html, "a b true")) << remote.html;
  EXPECT_EQ(encode_message(workers::Report{.page = remote}), encode_message(workers::Report{.page = local}));
  EXPECT_THROW(WorkerRenderer(small_wiki(), source_with_slow_module()).render({"\xFF", "word"}), Error);
}

TEST(WorkerRenderer, APageThatCrashesKeepsItsStandIns) {
  WorkerRenderer renderer(small_wiki(), {std::make_unique<SignallingPages>(SIGKILL, 2)});
  const auto crashed = renderer.render({"{{:signal}} {{l|en|cat}}", "word"});
  EXPECT_TRUE(crashed.is_degraded && contains(crashed.html, "cat")) << crashed.html;
  EXPECT_EQ(crashed.problems,
            (std::vector<RenderProblem>{{RenderProblem::Kind::Limit, "the page crashes the renderer"}}));
  EXPECT_FALSE(renderer.render({"{{next}}", "word"}).is_degraded);
}

TEST(WorkerRenderer, AWorkerThatIsKilledOnceCostsNothing) {
  const auto page = WorkerRenderer(small_wiki(), {std::make_unique<SignallingPages>(SIGKILL, 1)})
                        .render({"{{:signal}}", "word"});
  EXPECT_TRUE(!page.is_degraded && contains(page.html, "signal")) << page.html;
}

TEST(WorkerRenderer, APageThatOutlastsItsTimeKeepsItsStandIns) {
  // The signal is that of a second of CPU time.
  const auto page = WorkerRenderer(small_wiki(), {std::make_unique<SignallingPages>(SIGPROF, 1)}, 0)
                        .render({"{{:signal}}", "word"});
  EXPECT_EQ(page.problems,
            (std::vector<RenderProblem>{{RenderProblem::Kind::Limit, "the page takes over 0 s to render"}}));
}

TEST(WorkerRenderer, AStopEndsASlowPage) {
  RenderSource source = source_with_slow_module();
  source.is_stopped = [] { return true; };
  EXPECT_THROW(WorkerRenderer(small_wiki(), std::move(source)).render({"{{slow}}", "word"}),
               workers::RenderingStopped);
}

[[noreturn]] void try_to_leave_confinement(const std::string& path) {
  const int inherited = open(path.c_str(), O_WRONLY);
  workers::confine_process();
  const std::array results{open(path.c_str(), O_RDONLY), unlink(path.c_str()),
                           socket(AF_INET, SOCK_STREAM, 0), static_cast<int>(write(inherited, "x", 1)),
                           kill(getppid(), 0)};
  _exit(inherited >= 0 && std::ranges::all_of(results, [](int result) { return result == -1; }) ? 0 : 1);
}

[[noreturn]] void spin_in_confinement() {
  workers::confine_process();
  workers::limit_cpu_time(0);
  while (true) getpid();
}

TEST(ConfinementDeathTest, EndsAProcessThatOutlastsItsTime) {
  EXPECT_EXIT(spin_in_confinement(), ::testing::ExitedWithCode(workers::kExitOutOfTime), "");
}

TEST(ConfinementDeathTest, AllowsNoFilesSocketsOrSignals) {
  const TempFolder folder;
  EXPECT_EXIT(try_to_leave_confinement(folder.write("file", "text")), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace wikicrawl::testing

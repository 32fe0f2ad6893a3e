#include "rendering/workers/worker_main.h"

#include <sys/prctl.h>
#include <unistd.h>

#include "base/error.h"
#include "rendering/workers/channel.h"
#include "rendering/workers/confinement.h"
#include "rendering/workers/messages.h"
#include "wikitext/variants/script_converter.h"

namespace wikicrawl::workers {
namespace {

using wikitext::Title;

/// Asks the parent for each page.
class ParentsPages final : public wikitext::PageSource {
 public:
  ParentsPages(Channel& parent, bool has_all_templates)
      : parent_(parent), has_all_templates_(has_all_templates) {}

  [[nodiscard]] std::optional<wikitext::SourceText> read(const Title& title) const override {
    PageAnswer answer = ask(Report::Kind::NeedsText, title);
    last_read_ = {title.key(), answer.is_unknown};
    return answer.exists ? std::optional(std::move(answer.source)) : std::nullopt;
  }
  [[nodiscard]] bool exists(const Title& title) const override { return existence_of(title).exists; }
  [[nodiscard]] bool is_unknown(const Title& title, std::string_view /*full_title*/,
                                bool needs_text) const override {
    if (!needs_text) return existence_of(title).is_unknown;
    return last_read_.first == title.key() ? last_read_.second
                                           : ask(Report::Kind::NeedsText, title).is_unknown;
  }
  [[nodiscard]] bool has_all_templates() const override { return has_all_templates_; }

 private:
  struct Existence {
    bool exists = false;
    bool is_unknown = false;
  };

  [[nodiscard]] PageAnswer ask(Report::Kind kind, const Title& title) const {
    parent_.send(encode_message(Report{kind, title}));
    return decode_message<PageAnswer>(parent_.receive());
  }

  [[nodiscard]] Existence existence_of(const Title& title) const {
    constexpr std::size_t kMostRemembered = 100'000;
    if (existences_.size() >= kMostRemembered) existences_.clear();
    const auto [entry, is_new] = existences_.try_emplace(title.key());
    if (is_new) {
      const PageAnswer answer = ask(Report::Kind::NeedsExistence, title);
      entry->second = {answer.exists, answer.is_unknown};
    }
    return entry->second;
  }

  Channel& parent_;
  const bool has_all_templates_;
  mutable std::pair<std::string, bool> last_read_;  ///< Its key, and whether it is unknown.
  mutable StringMap<Existence> existences_;
};

Report report_on(PageRenderer& renderer, const Job& job) try {
  if (job.kind == Job::Kind::Render) return {.page = renderer.render(job.page)};
  return {renderer.are_unchanged(job.data_to_check) ? Report::Kind::DataIsSame : Report::Kind::DataDiffers};
} catch (const Error& error) {
  return {.kind = Report::Kind::Failed, .failure = error.what()};
}

[[noreturn]] void serve(Channel& parent) {
  std::unique_ptr<PageRenderer> renderer;
  int max_seconds = 0;
  while (true) {
    const std::string message = parent.receive();
    Job job = decode_message<Job>(message);
    if (job.setup) max_seconds = job.setup->max_seconds;
    limit_cpu_time(max_seconds);
    if (auto& setup = job.setup) {
      renderer.reset();
      renderer = std::make_unique<LocalRenderer>(
          setup->wiki,
          RenderSource{std::make_unique<ParentsPages>(parent, setup->has_all_templates), setup->now,
                       setup->only_lang, std::move(setup->settings), setup->variant});
    }
    if (!renderer) throw ChannelClosed();
    parent.send(encode_message(report_on(*renderer, job)));
  }
}

/// Returns why that has failed, or an empty string.
std::string prepare(std::string_view variants) try {
  prctl(PR_SET_NAME, "wikicrawl-work");
  for (const std::string_view variant : tokens(variants, " ")) wikitext::ScriptConverter::to(variant);
  confine_process();
  return "";
} catch (const Error& error) {
  return error.what();
}

}  // namespace

void run_worker() {
  try {
    Channel parent((FileDescriptor(STDIN_FILENO)));
    const std::string failure = prepare(parent.receive());
    parent.send(failure);
    if (failure.empty()) serve(parent);
  } catch (const ChannelClosed&) {
    _exit(0);
  } catch (const std::exception&) {
    _exit(1);  // The parent reports it as a crash.
  }
  _exit(1);
}

void run_if_worker(int argc, char** argv) {
  if (argc > 1 && argv[1] == kWorkerArgument) run_worker();
  worker_program() = "/proc/self/exe";
}

std::string& worker_program() {
  static std::string path;
  return path;
}

}  // namespace wikicrawl::workers

/// Runs a worker. launcher.cpp calls it.
extern "C" [[gnu::visibility("default")]] void wikicrawl_run_worker() { wikicrawl::workers::run_worker(); }

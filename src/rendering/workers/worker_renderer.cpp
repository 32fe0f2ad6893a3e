#include "rendering/workers/worker_renderer.h"

#include <sys/wait.h>

#include "base/error.h"
#include "base/log.h"
#include "rendering/workers/confinement.h"
#include "wikitext/variants/script_converter.h"

namespace wikicrawl::workers {
namespace {

std::unique_ptr<WorkerProcess> start_worker(const Strings& variants) try {
  return std::make_unique<WorkerProcess>(variants);
} catch (const Error&) {
  throw FatalError();
}

}  // namespace

WorkerRenderer::WorkerRenderer(const Wiki& wiki, RenderSource source, int max_seconds)
    : source_(std::move(source)),
      setup_{wiki,
             source_.settings,
             source_.now,
             source_.only_lang,
             source_.variant,
             source_.pages->has_all_templates(),
             max_seconds},
      site_(wiki, source_.settings),
      variants_(wikitext::script_variants(before(wiki.language, "-"))) {
  require_convertible(source_.variant, wiki.language);
  add_once(variants_, source_.variant);
}

WorkerRenderer::~WorkerRenderer() {
  if (worker_) pool_->give_back(std::move(worker_));
}

wikitext::RenderedPage WorkerRenderer::render(const WikitextPage& page) {
  auto outcome = run_in_worker({.page = page});
  Report* report = std::get_if<Report>(&outcome);
  if (report == nullptr) return with_stand_ins(page, std::get<std::string>(outcome));
  if (report->kind != Report::Kind::Rendered) fail(printable(report->failure));
  return std::move(report->page);
}

bool WorkerRenderer::are_unchanged(const DataReads& reads) {
  const auto outcome = run_in_worker({.kind = Job::Kind::CheckData, .data_to_check = reads});
  const Report* report = std::get_if<Report>(&outcome);
  return report != nullptr && report->kind == Report::Kind::DataIsSame;
}

std::variant<Report, std::string> WorkerRenderer::run_in_worker(Job job) {
  // An earlier page or another process may have caused a crash, so the job gets a second try in a new worker.
  for (bool is_last_try = false;; is_last_try = true) {
    job.setup = worker_ ? std::nullopt : std::optional(setup_);
    std::unique_ptr<WorkerProcess> worker = std::move(worker_);
    if (!worker && !is_last_try) worker = pool_->take(variants_);
    if (!worker) worker = start_worker(variants_);
    try {
      Report report = run_job(*worker, job);
      worker_ = std::move(worker);
      return report;
    } catch (const ChannelClosed&) {
      const int status = worker->end();
      if (WIFEXITED(status) && WEXITSTATUS(status) == kExitOutOfTime)
        return fmt::format("the page takes over {} s to render", setup_.max_seconds);
      if (is_last_try) return "the page crashes the renderer";
    }
  }
}

Report WorkerRenderer::run_job(WorkerProcess& worker, const Job& job) const {
  constexpr std::chrono::milliseconds kBetweenChecks(500);
  Channel& channel = worker.channel();
  channel.send(encode_message(job));
  auto next_check = std::chrono::steady_clock::now() + kBetweenChecks;
  while (true) {
    if (channel.await_message(kBetweenChecks)) {
      auto report = decode_message<Report>(channel.receive());
      if (report.kind != Report::Kind::NeedsText && report.kind != Report::Kind::NeedsExistence)
        return report;
      channel.send(encode_message(answer(report)));
    }
    if (!source_.is_stopped || std::chrono::steady_clock::now() < next_check) continue;
    if (source_.is_stopped()) throw RenderingStopped();
    next_check = std::chrono::steady_clock::now() + kBetweenChecks;
  }
}

PageAnswer WorkerRenderer::answer(const Report& question) const {
  const bool needs_text = question.kind == Report::Kind::NeedsText;
  const wikitext::PageSource& pages = *source_.pages;
  PageAnswer answer{.is_unknown =
                        pages.is_unknown(question.title, site_.full_text(question.title), needs_text)};
  std::optional<wikitext::SourceText> text = needs_text ? pages.read(question.title) : std::nullopt;
  answer.exists = needs_text ? text.has_value() : pages.exists(question.title);
  if (text) answer.source = std::move(*text);
  return answer;
}

wikitext::RenderedPage WorkerRenderer::with_stand_ins(const WikitextPage& page,
                                                      const std::string& cause) const {
  log::warn("{} is read without its templates, as {}", printable(page.title), cause);
  wikitext::RenderedPage rendered =
      LocalRenderer(setup_.wiki, {nullptr, source_.now, source_.only_lang, source_.settings, source_.variant})
          .render(page);
  rendered.problems = {{RenderProblem::Kind::Limit, cause}};
  rendered.is_degraded = true;
  rendered.inputs = RenderInputs::Anything;
  rendered.reads = {kHashOfAnything};
  return rendered;
}

}  // namespace wikicrawl::workers

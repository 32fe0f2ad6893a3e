#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "rendering/workers/messages.h"
#include "rendering/workers/worker_pool.h"

namespace wikicrawl::workers {

/// RenderSource::is_stopped has ended a page's rendering.
struct RenderingStopped : std::exception {};

/// Renders in a worker process, as the wiki's code is untrusted. A page that ends its worker gets its
/// stand-ins, and is degraded.
class WorkerRenderer final : public PageRenderer {
 public:
  /// About twice what the work limits allow a page.
  static constexpr int kMaxSeconds = 30;

  /// Makes a renderer for one wiki. The source must have pages. `max_seconds` limits the CPU time of one
  /// page.
  WorkerRenderer(const Wiki& wiki, RenderSource source, int max_seconds = kMaxSeconds);
  ~WorkerRenderer() override;

  /// Also throws RenderingStopped, and FatalError if no worker can be started.
  wikitext::RenderedPage render(const WikitextPage& page) override;
  bool are_unchanged(const DataReads& reads) override;

 private:
  /// Returns the last Report, or why the job has ended its worker.
  std::variant<Report, std::string> run_in_worker(Job job);
  /// Returns the last Report. Throws ChannelClosed if the worker has ended.
  Report run_job(WorkerProcess& worker, const Job& job) const;
  [[nodiscard]] PageAnswer answer(const Report& question) const;
  [[nodiscard]] wikitext::RenderedPage with_stand_ins(const WikitextPage& page,
                                                      const std::string& cause) const;

  const RenderSource source_;
  const WorkerSetup setup_;
  const wikitext::SiteConfig site_;
  Strings variants_;
  const std::shared_ptr<WorkerPool> pool_ = WorkerPool::shared();
  std::unique_ptr<WorkerProcess> worker_;  ///< It is set up and idle, or null.
};

}  // namespace wikicrawl::workers

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "corpus/status.h"
#include "web/backend.h"
#include "web/routes/routes.h"

namespace wikicrawl::web {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

template <typename Number>
ClientMetric sample_of(Number value, std::vector<ClientMetric::Label> labels = {}) {
  ClientMetric sample;
  sample.label = std::move(labels);
  sample.counter.value = sample.gauge.value = static_cast<double>(value);
  return sample;
}

template <typename Number>
MetricFamily single(const std::string& name, const char* help, Number value) {
  return {"wikicrawl_" + name,
          help,
          name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge,
          {sample_of(value)}};
}

MetricFamily histogram(const std::string& name, const char* help, const Latencies& latencies) {
  ClientMetric sample;
  for (std::size_t i = 0; i <= Latencies::kBounds.size(); ++i) {
    sample.histogram.sample_count += i < latencies.counts.size() ? latencies.counts[i] : 0;
    sample.histogram.bucket.push_back(
        {sample.histogram.sample_count, i < Latencies::kBounds.size() ? Latencies::kBounds.at(i) : kNever});
  }
  sample.histogram.sample_sum = latencies.sum.count();
  return {"wikicrawl_" + name + "_duration_seconds", help, MetricType::Histogram, {sample}};
}

}  // namespace

Reply metrics_route(Backend& backend, const Parameters& /*parameters*/) {
  const auto snapshot = backend.store().snapshot();
  const Status status = read_status(backend.store(), *snapshot);
  const Counters& counters = status.counters;
  MetricFamily requests{"wikicrawl_requests_total",
                        "Finished requests by HTTP status; error where no complete response arrived.",
                        MetricType::Counter,
                        {}};
  for (const auto& [code, count] : counters.traffic.answers)
    requests.metric.push_back(sample_of(count, {{"status", code == 0 ? "error" : std::to_string(code)}}));
  const std::vector<MetricFamily> families{
      requests,
      single("rate_limited_total", "Times that a site asked for a pause.", counters.rate_limited),
      single("running", "1 while a process is writing to the store.", status.state == RunState::Running),
      single("pages", "Articles stored.", status.pages),
      single("failed_pages", "Pages given up.", counters.failed),
      single("queue_length", "URLs waiting.", counters.queued),
      single("interval_seconds", "The current interval between requests, of the slowest site.",
             status.interval.count()),
      single("unresponsive_hosts", "Sites that are down, and outside hosts given up in the latest run.",
             snapshot->activity().unresponsive_count),
      histogram("fetch", "From the start of a request to the end of its response.", counters.traffic.fetch),
      histogram("parse", "Parsing one page.", counters.traffic.parse),
      histogram("commit", "One transaction of the crawl.", counters.traffic.commit),
      histogram("search", "One search that missed this server's cache.", backend.search_latencies())};
  return {"text/plain; version=0.0.4; charset=utf-8", prometheus::TextSerializer().Serialize(families)};
}

}  // namespace wikicrawl::web

#include "base/error.h"
#include "base/log.h"
#include "cli/build_outputs.h"
#include "cli/commands/commands.h"
#include "cli/crawl_flags.h"
#include "cli/stop_signals.h"
#include "exporting/build_folder.h"
#include "exporting/manifest.h"

namespace wikicrawl::cli {
namespace {

struct Gates {
  explicit Gates(const Arguments& arguments)
      : allow_partial(arguments.flag("allow-partial")),
        max_failed(arguments.percent("max-failed-percent").value_or(1)),
        max_shrink(arguments.percent("max-shrink-percent").value_or(10)) {}

  /// Both return why the build must not be published, or an empty string.
  [[nodiscard]] std::string check_corpus(const Status& status) const {
    if (status.is_partial() && !allow_partial) {
      return "the coverage is partial: " + status.caveat +
             " The next build continues from here; allow-partial publishes anyway.";
    }
    if (const RenderState& rendering = status.counters.rendering;
        rendering.has_templates && rendering.unrendered() > 0 && !allow_partial)
      return counted(rendering.unrendered(), "page") +
             " not rendered yet. The next build continues from here; allow-partial publishes anyway.";
    const auto failed = static_cast<double>(status.counters.failed_or_missing());
    if (failed * 100 <= max_failed * (static_cast<double>(status.pages) + failed)) return "";
    const bool are_delayed = status.counters.missing_for(MissingReason::IndexDelay) > 0;
    return fmt::format(
        "{} given up or missing against {} stored, which is over max-failed-percent {}. See 'wikicrawl "
        "failures'{}.",
        counted(status.counters.failed_or_missing(), "page"), with_commas(status.pages), max_failed,
        are_delayed ? ", and include-noindex" : "");
  }

  [[nodiscard]] std::string check_size(const std::string& file, std::optional<std::uint64_t> before,
                                       std::uint64_t now) const {
    if (now == 0 && max_shrink < 100) return file + " is empty. Check its filters.";
    if (!before || now >= *before ||
        static_cast<double>(*before - now) * 100 <= max_shrink * static_cast<double>(*before))
      return "";
    return fmt::format(
        "{} shrank from {} to {}, by over max-shrink-percent {}. If that is right, build once with a higher "
        "limit.",
        file, with_commas(*before), with_commas(now), max_shrink);
  }

  bool allow_partial;
  double max_failed;
  double max_shrink;
};

/// Writes every output and the manifest into the draft. Returns why it must not be published, if anything.
std::string write_draft(const std::vector<BuildOutput>& outputs, const CorpusReader& corpus,
                        const Gates& gates, BuildFolder& folder) {
  Json files = Json::array();
  for (const BuildOutput& output : outputs) {
    if (catch_stop_signals()) return "it was stopped.";
    if (output.file.empty()) continue;
    const BuildOutput::Written written = output.write(corpus, folder.draft_path(output.file));
    if (std::string why =
            gates.check_size(output.file, folder.note_count(output.file, written.count), written.count);
        !why.empty())
      return why;
    Json file = Json::object();
    describe_file(folder.draft_path(output.file), file);
    file.set("kind", output.kind).set("count", written.count);
    if (written.words) {
      const BuildFolder::Difference difference = folder.note_words(output.file, [&](const auto& take) {
        written.words->for_each([&](const ListedWord& word) { take(word.word); });
      });
      file.set("added", difference.added).set("removed", difference.removed);
      log::info("{}: {} (+{}, -{})", output.file, counted(written.count, "word"), difference.added,
                difference.removed);
    }
    files.push(std::move(file));
  }
  corpus.choose_pages({});
  Json manifest = corpus_manifest(*corpus.snapshot, corpus.status);
  const PageChanges pages = folder.note_pages(*corpus.snapshot);
  log::info("{} since the last build", pages.describe());
  manifest.set("pages_added", pages.added)
      .set("pages_changed", pages.changed)
      .set("pages_removed", pages.removed);
  manifest.set("built_at", iso_time(SystemClock().unix_time())).set("outputs", std::move(files));
  write_file(folder.draft_path("manifest.json"), manifest.indented() + "\n");
  return "";
}

int run_build(const Arguments& arguments) {
  const auto config = arguments.text("config");
  if (!config) fail_usage("build needs its configuration. Run 'wikicrawl build --config FILE'.");
  const std::vector<BuildOutput> outputs = read_build_outputs(*config);
  const Gates gates(arguments);
  const std::uint64_t keep = arguments.count("keep").value_or(7);
  if (keep == 0) fail_usage("--keep 0 would remove the new build too. Give 1 or more.");
  CrawlRequest options = read_crawl_flags(arguments);
  BuildFolder folder(
      arguments.text("builds").value_or(std::filesystem::path(*config).parent_path() / "builds"));

  options.refresh = store_exists(options.store);
  const int crawl_code = run_attended(options, arguments);
  if (catch_stop_signals()) return stop_exit_code();

  const CorpusReader corpus(arguments);
  std::string objection = gates.check_corpus(corpus.status);
  if (objection.empty()) objection = write_draft(outputs, corpus, gates, folder);
  if (objection.empty()) {
    log::info("published {}", folder.publish(SystemClock().unix_time(), keep));
    for (const BuildOutput& output : outputs) {
      if (output.send) output.send(corpus);
    }
    return crawl_code == kExitBlocked ? kExitBlocked : kExitDone;
  }
  log::write(log::Level::Error, "the build was not published, and the last one stays: " + objection);
  if (catch_stop_signals()) return stop_exit_code();
  return crawl_code == kExitBlocked ? kExitBlocked : kExitNotPublished;
}

}  // namespace

Command build_command() {
  std::vector<Option> options{
      {"builds", "DIR",
       "Where the builds and the link 'latest' go (default: builds, beside the configuration)"},
      {"keep", "N", "How many builds to keep (default: 7)"},
      {"allow-partial", "", "Publish even if the coverage is partial"},
      {"max-failed-percent", "P",
       "Do not publish if over P% of the pages were given up or are missing (default: 1)"},
      {"max-shrink-percent", "P", "Do not publish if an output shrank by over P% (default: 10)"},
  };
  std::ranges::move(refresh_flags(), std::back_inserter(options));
  return {"build",
          "Crawl or refresh, then publish every [[output]] of the configuration",
          {"urls", "URL", "", true},
          options,
          {"wikicrawl build --config wikicrawl.toml"},
          run_build};
}

}  // namespace wikicrawl::cli

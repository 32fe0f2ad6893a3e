#include "library/build_draft.h"

#include "base/log.h"
#include "exporting/manifest.h"
#include "library/outputs.h"
#include "library/record_changes.h"
#include "library/word_files.h"
#include "options/output_types.h"

namespace wikicrawl {
namespace {

std::uint64_t bytes_at(const std::string& path) {
  namespace fs = std::filesystem;
  if (!fs::is_directory(path)) return fs::file_size(path);
  std::uint64_t bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path))
    bytes += entry.is_regular_file() ? entry.file_size() : 0;
  return bytes;
}

class DraftWriter {
 public:
  DraftWriter(const Reading& corpus, const BuildFolder& folder, BuildChecks& checks)
      : corpus_(corpus), draft_(folder.draft()), latest_(folder.latest()), checks_(checks) {}

  void add(const PlannedOutput& output, const Call& call) {
    const std::string path = draft_.path_of(output.file);
    std::optional<WordList> list;
    const std::uint64_t count = output.with_origin([&] {
      const auto* words = std::get_if<WordOptions>(&output.kind);
      if (words == nullptr) return write_output(corpus_, output.kind, path, call);
      corpus_.select(selection_of(*words));
      return list.emplace(write_word_files(corpus_, *words, path, true, call)).words.size();
    });
    checks_.check_output(output.file, output.hash_of_options(), count, bytes_at(path));
    Json file = Json::object();
    describe_file(path, file);
    file.set("kind", output_types().at(output.kind.index()).name).set("count", count);
    if (list) compare_words(output, *list, file);
    if (const auto kind = record_kind_of(output.kind))
      file.set("changes", write_record_changes(*kind, output.file, draft_, latest_));
    files_.push(std::move(file));
  }

  /// Compares the pages, and writes the manifest.
  Objections finish() && {
    corpus_.select({});
    const Snapshot& snapshot = *corpus_.snapshot;
    const PageDifferences pages = compare_pages(snapshot, draft_, latest_);
    log::info("{} since the last build", pages.counts.describe());
    checks_.check_text(pages.pages, pages.text_bytes);
    const std::vector<TemplateEdit> edits = snapshot.template_edits();
    draft_.note(".template-edit", edits.empty() ? 0 : edits.back().number);
    draft_.note(".change", snapshot.counters().last_change);

    Objections objections{checks_.failed()};
    if (!objections.checks.empty() && latest_)
      objections.causes =
          likely_causes(snapshot, pages, latest_->figure(".template-edit").value_or(0), words_by_page_);
    Strings names;
    for (const Check& check : objections.checks) add_once(names, check.name);
    Json manifest = corpus_manifest(snapshot, corpus_.status);
    manifest.set("pages_added", pages.counts.added)
        .set("pages_changed", pages.counts.changed)
        .set("pages_removed", pages.counts.removed)
        .set("text_bytes", pages.text_bytes)
        .set("built_at", iso_time(SystemClock().unix_time()))
        .set("outputs", std::move(files_))
        .set("stopped_by", names)
        .set("likely_causes", causes_json(objections.causes))
        .set("checks", checks_json(checks_.all()));
    write_file(draft_.path_of("manifest.json"), manifest.indented() + "\n");
    return objections;
  }

 private:
  void compare_words(const PlannedOutput& output, const WordList& words, Json& file) {
    const DraftList list(*corpus_.snapshot, words, draft_, output.file);
    const DraftList::Differences differences = list.write_differences(latest_, words_by_page_);
    checks_.check_filters(output.file, list);
    checks_.check_words(output.file, words.words, output.required, output.forbidden);
    Json removed_by = Json::object();
    for (const auto& [filter, count] : list.removed_by()) removed_by.set(filter, count);
    file.set("added", differences.added)
        .set("removed", differences.removed)
        .set("filtered", std::move(removed_by));
    log::info("{}: {} (+{}, -{})", output.file, counted(words.words.size(), "word"), differences.added,
              differences.removed);
  }

  const Reading& corpus_;
  const Build draft_;
  const std::optional<Build> latest_;
  BuildChecks& checks_;
  Json files_ = Json::array();
  std::map<std::string, std::uint64_t> words_by_page_;  ///< The added and the removed ones.
};

}  // namespace

Objections write_draft(const std::vector<PlannedOutput>& outputs, const Reading& corpus,
                       const BuildOptions& limits, const BuildFolder& folder, const Call& call) {
  BuildChecks checks(folder, limits);
  checks.check_corpus(corpus.status);
  DraftWriter writer(corpus, folder, checks);
  try {
    for (const PlannedOutput& output : outputs) {
      if (!output.file.empty()) writer.add(output, call);
    }
    return std::move(writer).finish();
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::Stopped) return {.is_written = false};
    // A broken corpus can lack all that an output needs, such as any entry.
    if (error.kind() != Error::Kind::Usage || checks.failed().empty()) throw;
    log::write(log::Level::Warning, error.what());
    return {.checks = checks.failed(), .is_written = false};
  }
}

bool is_of_this_corpus(const Build& build, const Snapshot& snapshot) {
  return build.figure(".change") == snapshot.counters().last_change;
}

}  // namespace wikicrawl

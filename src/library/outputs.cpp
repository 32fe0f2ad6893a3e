#include "library/outputs.h"

#include "base/error.h"
#include "corpus/dictionary.h"
#include "exporting/dictionary_export.h"
#include "exporting/graph_export.h"
#include "exporting/opensearch.h"
#include "exporting/pages/dataset.h"
#include "exporting/pages/page_export.h"
#include "exporting/sqlite/sqlite_export.h"
#include "exporting/stardict/stardict.h"
#include "exporting/warc_export.h"
#include "library/record_changes.h"
#include "library/word_files.h"
#include "options/word_options.h"
#include "store/privacy.h"
#include "words/entry_choice.h"
#include "words/ngrams.h"

namespace wikicrawl {
namespace {

/// Writes each kind of output, and returns its count.
class OutputWriter {
 public:
  OutputWriter(const Reading& reading, std::string path, ReceiveLines receive, const Call& call)
      : reading_(reading), path_(std::move(path)), receive_(std::move(receive)), call_(call) {}

  std::uint64_t write(const OutputKind& kind) const {
    reading_.select(std::visit([](const auto& options) { return selection_of(options); }, kind));
    return std::visit(*this, kind);
  }

  std::uint64_t operator()(const WordOptions& options) const {
    return write_word_files(reading_, options, path_, false, call_).words.size();
  }

  std::uint64_t operator()(const PageOptions& options) const {
    return to_records(ChangedRecords::Kind::Pages, options.since,
                      [&](const WriteLines& write) { return export_pages(snapshot_, options, write); });
  }

  std::uint64_t operator()(const ChunkOptions& options) const {
    return to_records(ChangedRecords::Kind::Chunks, options.since,
                      [&](const WriteLines& write) { return export_chunks(snapshot_, options, write); });
  }

  std::uint64_t operator()(const DatasetOptions& options) const {
    CorpusOptions shape = corpus_options_of(options);
    shape.with_sections = options.sections;
    shape.as_markdown = options.format == DatasetOptions::Format::Markdown;
    return export_dataset(snapshot_, reading_.status, shape, std::uint64_t{options.shard_size} * 1'000'000,
                          path_);
  }

  std::uint64_t operator()(const NgramOptions& options) const {
    return to_file([&](Output& output) {
      const NgramList list = make_ngram_list(snapshot_, options.words, options.n);
      write_ngrams(list, options.words, output);
      for (const std::string& warning : list.warnings) log::write(log::Level::Warning, warning);
      return list.ngrams.size();
    });
  }

  std::uint64_t operator()(const EntryOptions& options) const {
    const LanguageChoice language(options.lang);
    const bool is_stardict = options.format == EntryOptions::Format::Stardict;
    const bool is_of_pages = is_stardict && !is_dictionary(snapshot_);
    std::optional<EntryChoice> choice;
    if (changed_options(word_options(), options.words).compact() != "{}") {
      WordOptions words = options.words;
      words.from = is_of_pages ? WordOptions::From::Titles : WordOptions::From::Headwords;
      words.lang = options.lang;
      if (!words.counts_from.empty()) keep_private(words.counts_from);
      for (const std::string& warning : choice.emplace(snapshot_, words).warnings)
        log::write(log::Level::Warning, warning);
    }
    StarDictSource source{language, [&](Entry& entry) { return !choice || choice->keep(entry); }, nullptr,
                          options.name};
    if (is_of_pages)
      source.keep_title = [&](std::string_view title) { return !choice || choice->has_word(title); };
    if (is_stardict)
      return warn_of_gaps("entries", export_stardict(snapshot_, reading_.status, source, path_));
    return warn_of_gaps("entries", to_file([&](Output& output) {
                          return export_entries(snapshot_, options.format, language, source.keep_entry,
                                                output);
                        }));
  }

  std::uint64_t operator()(const FormOptions& options) const {
    const std::uint64_t unrendered = reading_.status.counters.rendering.unrendered();
    if (unrendered > 0)
      log::warn("the forms that templates compute are lacking on {}.",
                counted(unrendered, "unrendered page"));
    return warn_of_gaps("forms", to_file([&](Output& output) {
                          return export_forms(snapshot_, LanguageChoice(options.lang), output);
                        }));
  }

  std::uint64_t operator()(const TranslationOptions& options) const {
    return warn_of_gaps("translations", to_file([&](Output& output) {
                          return export_translations(snapshot_, LanguageChoice(options.lang),
                                                     LanguageChoice(options.to), output);
                        }));
  }

  std::uint64_t operator()(const SqliteOptions& options) const {
    return to_file([&](Output& output) {
      return export_sqlite(snapshot_, reading_.status, LanguageChoice(options.lang), output);
    });
  }

  std::uint64_t operator()(const WarcOptions& /*options*/) const {
    // In gzip, each record is a member of its own.
    const bool is_zstd = compression_suffix(path_) == ".zst";
    Output output(path_, is_zstd ? compressor_for(path_) : nullptr);
    const std::uint64_t count = export_warc(snapshot_, !is_zstd && !path_.ends_with(".warc"), output);
    output.finish();
    return count;
  }

  std::uint64_t operator()(const GraphOptions& options) const {
    return to_file(
        [&](Output& output) { return export_graph(snapshot_, options.format, options.by_host, output); });
  }

  std::uint64_t operator()(const OpenSearchOptions& options) const {
    if (!path_.empty()) {
      const std::string index = options.url.empty() ? "" : OpenSearchTarget(options.url).index;
      return to_file([&](Output& output) { return write_bulk_file(snapshot_, index, output); });
    }
    return update_opensearch(
        snapshot_, OpenSearchTarget(options.url, options.ca_file), options.rebuild, [&](std::uint64_t sent) {
          call_.report({Progress::Stage::Sending, sent, 0, counted(sent, "change") + " sent"});
        });
  }

 private:
  std::uint64_t to_file(const std::function<std::uint64_t(Output&)>& write) const {
    Output output = receive_ ? Output(receive_) : Output(path_);
    const std::uint64_t count = write(output);
    call_.throw_if_stopped();
    output.finish();
    return count;
  }

  /// Writes all lines, or with `since`, the changes.
  std::uint64_t to_records(ChangedRecords::Kind kind, const std::string& since,
                           const std::function<std::uint64_t(const WriteLines&)>& write) const {
    return to_file([&](Output& output) {
      if (since.empty()) return write([&](std::string_view lines) { output.write_line(lines); });
      ChangedRecords changes = read_earlier_export(kind, since);
      write([&](std::string_view lines) { changes.write_if_changed(lines, output); });
      return changes.finish(output);
    });
  }

  /// Warns if an export of a dictionary is empty or from an older extractor. Returns `count`.
  std::uint64_t warn_of_gaps(const char* what, std::uint64_t count) const {
    const Status& status = reading_.status;
    if (status.outdated_pages > 0)
      log::warn("{} of an older version may lack grammar and translations. Run 'wikicrawl reextract'.",
                counted(status.outdated_pages, "page"));
    if (count > 0) return count;
    std::string why = no_entries_note(snapshot_);
    if (why.empty())
      why = status.counters.dictionary_pages == 0
                ? "the store has no dictionary pages. Try 'wikicrawl words --from titles'."
                : "none is in the chosen languages and passes the filters.";
    log::warn("there are no {}: {}", what, why);
    return count;
  }

  const Reading& reading_;
  const Snapshot& snapshot_ = *reading_.snapshot;
  const std::string path_;
  const ReceiveLines receive_;  ///< It takes the place of the path, if it is set.
  const Call& call_;
};

}  // namespace

std::uint64_t write_output(const Reading& reading, const OutputKind& kind, const std::string& path,
                           const Call& call) {
  return OutputWriter(reading, path, nullptr, call).write(kind);
}

std::uint64_t write_output(const Reading& reading, const OutputKind& kind, const ReceiveLines& receive,
                           const Call& call) {
  // validate() has refused the other kinds that need a path.
  if (std::holds_alternative<WordOptions>(kind) || std::holds_alternative<WarcOptions>(kind) ||
      std::holds_alternative<OpenSearchOptions>(kind))
    fail_usage("this kind of output cannot be passed on as lines", "Write it to a file.");
  return OutputWriter(reading, "", receive, call).write(kind);
}

}  // namespace wikicrawl

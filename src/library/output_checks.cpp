#include "base/error.h"
#include "exporting/opensearch.h"
#include "library/word_files.h"
#include "wikicrawl/output.h"

namespace wikicrawl {
namespace {

/// Checks the options of each kind of output.
struct OutputChecker {
  const std::string& path;

  void operator()(const WordOptions& options) const { validate_words(options, path); }

  void operator()(const PageOptions& options) const {
    if (options.sections && options.format != PageOptions::Format::Jsonl)
      fail_option("sections", "needs the format jsonl");
  }

  void operator()(const DatasetOptions& options) const {
    if (path.empty() || path == "-") fail_usage("export dataset writes a folder", "Name it with -o DIR.");
    if (options.shard_size == 0) fail_option("shard-size", "0 holds no page", "Give 1 or more.");
  }

  void operator()(const NgramOptions& options) const {
    constexpr std::uint64_t kMostWords = 10;
    if (options.n == 0 || options.n > kMostWords)
      fail_option("n", fmt::format("{} is out of range", options.n),
                  fmt::format("Give 1 to {}.", kMostWords));
    if (options.words.no_offensive || !options.words.exclude_labels.empty())
      fail_usage("n-grams cannot be filtered by labels",
                 "Write the unwanted words to a file, and give it as exclude-words.");
    make_word_filters(options.words);
  }

  void operator()(const EntryOptions& options) const {
    if (options.format == EntryOptions::Format::Stardict && !path.ends_with(".ifo"))
      fail_option("format",
                  "stardict writes several files, and needs a name that ends in .ifo, such as english.ifo");
  }

  void operator()(const TranslationOptions& options) const {
    if (trim(options.lang).empty() || trim(options.to).empty())
      fail_option("lang",
                  "and --to must name the two languages of the translations, as in --lang en --to fr");
  }

  void operator()(const SqliteOptions& /*options*/) const {
    if (path.empty()) fail_usage("export sqlite writes a binary file", "Name it with -o FILE.");
  }

  void operator()(const OpenSearchOptions& options) const {
    if (options.url.empty() && path.empty())
      fail_usage("export opensearch needs a target",
                 "Give --url http://HOST:PORT/INDEX, or -o FILE for a bulk file.");
    if (!options.url.empty()) static_cast<void>(OpenSearchTarget(options.url));
  }

  void operator()(const auto& /*options*/) const {}
};

}  // namespace

void validate(const OutputOptions& options) { std::visit(OutputChecker{options.output}, options.kind); }

}  // namespace wikicrawl

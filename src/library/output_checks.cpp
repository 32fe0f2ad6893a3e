#include <filesystem>

#include "base/error.h"
#include "exporting/opensearch.h"
#include "library/word_files.h"
#include "views/text_choice.h"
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
    if (!options.since.empty() && options.format != PageOptions::Format::Jsonl)
      fail_option("since", "needs the format jsonl");
    if (options.unique && options.format != PageOptions::Format::Sentences)
      fail_option("unique", "needs the format sentences");
    check_markdown(options, options.format == PageOptions::Format::Markdown);
    check_since(options.since);
  }

  void operator()(const ChunkOptions& options) const {
    if (options.max_words == 0) fail_option("max-words", "0 holds no text", "Give 1 or more.");
    check_markdown(options, true);
    check_since(options.since);
  }

  void operator()(const DatasetOptions& options) const {
    if (path.empty() || path == "-") fail_usage("export dataset writes a folder", "Name it with -o DIR.");
    if (options.shard_size == 0) fail_option("shard-size", "0 holds no page", "Give 1 or more.");
    check_markdown(options, options.format == DatasetOptions::Format::Markdown);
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
    text_choice_of(options.words);
  }

  void operator()(const EntryOptions& options) const {
    if (options.format == EntryOptions::Format::Stardict && !path.ends_with(".ifo"))
      fail_option("format",
                  "stardict writes several files, and needs a name that ends in .ifo, such as english.ifo");
    if (!options.name.empty() && options.format != EntryOptions::Format::Stardict)
      fail_option("name", "needs the format stardict");
    validate_words(options.words, "");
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

  static void check_markdown(const auto& options, bool is_markdown) {
    text_choice_of(options);
    if (options.links && !is_markdown) fail_option("links", "needs the format markdown");
  }

  void check_since(const std::string& since) const {
    if (std::error_code missing; std::filesystem::equivalent(since, path, missing))
      fail_option("since", "names the output, so the changes would replace the whole export",
                  "Write them to another file.");
  }
};

}  // namespace

void validate(const OutputOptions& options) { std::visit(OutputChecker{options.output}, options.kind); }

}  // namespace wikicrawl

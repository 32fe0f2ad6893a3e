#include "library/word_files.h"

#include <filesystem>

#include "base/error.h"
#include "base/log.h"
#include "exporting/manifest.h"
#include "options/word_options.h"
#include "store/privacy.h"
#include "words/formats.h"
#include "words/variety.h"

namespace wikicrawl {
namespace {

/// Returns "en.aff" for "en.dic", and "en.aff.gz" for "en.dic.gz".
std::string companion_path(const std::string& path, const WordFormat& format) {
  const std::string_view suffix = compression_suffix(path);
  std::filesystem::path plain = path.substr(0, path.size() - suffix.size());
  return plain.replace_extension(format.companion_extension).string().append(suffix);
}

void write_manifest(const Reading& reading, const WordOptions& options, const WordList& list,
                    const std::string& path) {
  Json given = changed_options(word_options(), options);
  given.set("from", choice_name(list.from)).set("format", choice_name(options.format));
  Json manifest = corpus_manifest(*reading.snapshot, reading.status);
  manifest.set("options", std::move(given))
      .set("count", list.words.size())
      .set("left_out", list.left_out)
      .set("warnings", list.warnings);
  describe_file(path, manifest);
  write_file(path + ".manifest.json", manifest.indented() + "\n");
}

}  // namespace

void validate_words(const WordOptions& options, const std::string& path) {
  const WordFormat& format = format_of(options);
  if (options.bigrams > 0 && options.format != WordOptions::Format::Aosp)
    fail_option("bigrams", "needs --format aosp",
                "For a table of pairs, use 'wikicrawl export ngrams --n 2'.");
  if (options.exclude_forms && options.exclude_words.empty())
    fail_option("exclude-forms", "needs --exclude-words");
  if (options.lower_case && options.true_case)
    fail_option("case", "cannot be both lower and true", "Choose one.");
  if (format.write_pair != nullptr && companion_path(path, format) == path)
    fail_option("output",
                fmt::format("{} is the name of the second file of the format {}", path, format.name),
                "Name the list itself, such as en.dic.");
  const bool is_table =
      options.format == WordOptions::Format::Tsv || options.format == WordOptions::Format::Csv;
  if (options.header && !is_table) fail_option("header", "needs --format tsv or csv");
  text_choice_of(options);
  make_word_filters(options);
  static_cast<void>(Variety(options.variety));
}

WordList write_word_files(const Reading& reading, const WordOptions& options, const std::string& path,
                          bool keeps_removed_words, const Call& call) {
  if (options.zipf && !has(Strings{"tsv", "csv", "jsonl"}, choice_name(options.format)))
    fail_option("zipf", "needs --format tsv, csv or jsonl");
  if (!options.counts_from.empty()) keep_private(options.counts_from);
  const WordFormat& format = format_of(options);
  Output output(path);
  ListNeeds needs = format.needs;
  needs.removed_words = keeps_removed_words;
  WordList list = make_word_list(*reading.snapshot, options, needs);
  call.throw_if_stopped();
  if (format.write_pair != nullptr && output.makes_file()) {
    Output companion(companion_path(path, format));
    format.write_pair(list, output, companion);
    output.sync();
    companion.finish();
  } else {
    format.write(list, output);
    if (format.write_pair != nullptr)
      log::info("this is the plain list. With -o FILE it gets rules, in a {} file.",
                format.companion_extension);
  }
  output.finish();
  if (output.makes_file()) write_manifest(reading, options, list, path);
  if (!list.exclusions.empty()) log::info("{}", list.exclusions);
  if (list.left_out > 0)
    log::warn("left out {} that the format {} cannot hold, such as \"{}\".", counted(list.left_out, "word"),
              format.name, join(list.left_out_examples, "\", \""));
  for (const std::string& warning : list.warnings) log::write(log::Level::Warning, warning);
  return list;
}

}  // namespace wikicrawl

#include "cli/file_export.h"

namespace wikicrawl::cli {

Export to_file(std::function<std::uint64_t(const CorpusReader& corpus, Output& output)> write) {
  return [write = std::move(write)](const CorpusReader& corpus, const std::string& path) {
    Output output(path);
    const std::uint64_t count = write(corpus, output);
    output.finish();
    return count;
  };
}

int run_export(const Export& write, const Arguments& arguments) {
  const CorpusReader corpus(arguments);
  write(corpus, output_path(arguments));
  corpus.warn_if_incomplete();
  return kExitDone;
}

}  // namespace wikicrawl::cli

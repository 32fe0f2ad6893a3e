#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/corpus_reader.h"
#include "cli/progress.h"
#include "exporting/graph_export.h"
#include "exporting/opensearch.h"
#include "exporting/warc_export.h"

namespace wikicrawl::cli {
namespace {

int run_warc(const Arguments& arguments) {
  const CorpusReader corpus(arguments);
  const std::string path = output_path(arguments);
  // In gzip, each record is a member of its own.
  const bool is_zstd = compression_suffix(path) == ".zst";
  Output output(path, is_zstd ? compressor_for(path) : nullptr);
  export_warc(*corpus.snapshot, !is_zstd && !path.ends_with(".warc"), output);
  output.finish();
  corpus.warn_if_incomplete();
  return kExitDone;
}

int run_graph(const Arguments& arguments) {
  const auto format = arguments.choice<GraphOptions::Format>("format", {"tsv", "graphml", "dot", "json"});
  const CorpusReader corpus(arguments);
  Output output(output_path(arguments));
  export_graph(*corpus.snapshot, format, arguments.flag("by-host"), output);
  output.finish();
  corpus.warn_if_incomplete();
  return kExitDone;
}

int run_opensearch(const Arguments& arguments) {
  const auto url = arguments.text("url");
  if (!url && !arguments.has("output"))
    fail_usage("export opensearch needs a target",
               "Give --url http://HOST:PORT/INDEX, or -o FILE for a bulk file.");
  const CorpusReader corpus(arguments);
  if (arguments.has("output")) {
    Output output(output_path(arguments));
    write_bulk_file(*corpus.snapshot, url ? OpenSearchTarget(*url).index : "", output);
    output.finish();
  } else {
    ProgressDisplay display;
    update_opensearch(*corpus.snapshot, OpenSearchTarget(*url, arguments.text("ca-file").value_or("")),
                      arguments.flag("rebuild"),
                      [&](std::uint64_t sent) { display.show(counted(sent, "change") + " sent"); });
  }
  corpus.warn_if_incomplete();
  return kExitDone;
}

}  // namespace

Command export_graph_command() {
  return {"export graph",
          "Write the links between pages",
          {},
          {{"format", "F", "tsv (default), graphml, dot or json"},
           site_option(),
           {"by-host", "", "One node for each host, and the number of links between two"},
           output_option()},
          {"wikicrawl export graph -o links.tsv",
           "wikicrawl export graph --by-host --format dot | dot -Tsvg > hosts.svg"},
          run_graph};
}

Command export_opensearch_command() {
  return {"export opensearch",
          "Bring an OpenSearch or Elasticsearch index up to date, or write its bulk file",
          {},
          {{"url", "URL",
            "http://HOST:PORT/INDEX. Credentials come from OPENSEARCH_USER and OPENSEARCH_PASSWORD, or "
            "OPENSEARCH_API_KEY"},
           site_option(),
           {"rebuild", "", "Delete the index first"},
           {"ca-file", "FILE", "Certificates to trust in place of the system's"},
           {"output", "FILE", "Write every page as a bulk file, and send nothing"}},
          {"wikicrawl export opensearch --url http://127.0.0.1:9200/wiki",
           "wikicrawl export opensearch -o bulk.ndjson"},
          run_opensearch};
}

Command export_warc_command() {
  return {"export warc",
          "Write the stored responses as WARC 1.1, in gzip unless the file's name ends in .warc or .zst",
          {},
          {outside_option(), site_option(), output_option()},
          {"wikicrawl export warc -o wiki.warc.gz"},
          run_warc};
}

}  // namespace wikicrawl::cli

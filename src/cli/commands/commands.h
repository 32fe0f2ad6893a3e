#pragma once

#include "cli/command.h"

namespace wikicrawl::cli {

Command crawl_command();
Command refresh_command();
Command build_command();
Command status_command();
Command words_command();
Command export_pages_command();
Command export_dataset_command();
Command export_ngrams_command();
Command export_entries_command();
Command export_forms_command();
Command export_translations_command();
Command export_sqlite_command();
Command export_warc_command();
Command import_command();
Command extract_command();
Command reextract_command();
Command explain_command();
Command failures_command();
Command quality_command();
Command retry_command();
Command export_graph_command();
Command export_opensearch_command();
Command search_command();
Command backlinks_command();
Command serve_command();
Command check_command();
Command repair_command();
Command compact_command();
Command backup_command();
Command copy_command();

}  // namespace wikicrawl::cli

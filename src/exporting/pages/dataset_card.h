#pragma once

#include "corpus/status.h"
#include "exporting/manifest.h"
#include "exporting/pages/corpus_pages.h"

namespace wikicrawl {

struct DatasetFacts {
  CorpusOrigin origin;
  std::uint64_t pages = 0;
  Strings languages;
  bool is_of_categories = false;
};

/// Returns the README.md of a dataset. Its header gives Hugging Face the files and the type of each field.
std::string dataset_card(const DatasetFacts& facts, const Status& status, const CorpusOptions& options);

/// Returns whether dataset_card() wrote this text.
bool is_dataset_card(std::string_view text);

}  // namespace wikicrawl

#pragma once

#include "store/backend.h"

namespace wikicrawl {

/// Brings a store that is open for writing to the current format, in transactions of about `batch_size`
/// records. Each saves how far it has come, so after a kill the next call goes on from there. Readers can use
/// the store all along.
void migrate(Backend& store, std::size_t batch_size = 20'000);

/// Returns the page's rendering with what an older extractor did not put into its head.
Rendering upgraded_rendering(const PageHead& head, const std::function<Article()>& read_article);

/// Returns whether the store's format keeps the counts of RenderState current.
bool counts_renderings(const Snapshot& records);

/// Returns the store's RenderState. For an older format, computes it by scanning the pages.
RenderState upgraded_render_state(const Snapshot& records);

/// Marks all senses of a page on which an older extractor has lost calls, as it did not note where.
void upgrade_entries(const Snapshot& records, const PageHead& head, std::vector<Entry>& entries);

}  // namespace wikicrawl

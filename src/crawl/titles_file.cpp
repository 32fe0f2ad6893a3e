#include "crawl/titles_file.h"

#include "base/compression.h"
#include "base/error.h"
#include "base/files.h"
#include "base/hash.h"
#include "engines/wikis.h"
#include "text/list_file.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kBytesInAPiece = 64 << 10;

std::string piece_key(std::uint64_t number) { return "titles " + std::to_string(number); }

}  // namespace

TitleList::TitleList(const std::string& path) {
  const std::string bytes = read_file(path);
  digest = wikicrawl::digest(bytes);
  std::string piece;
  const auto end_piece = [&] { pieces.push_back(compress_record(std::exchange(piece, {}))); };
  is_whole_wiki = "page_title" == visit_list(bytes, path, [&](const std::string& item) {
                    piece.append(item).push_back('\n');
                    if (piece.size() >= kBytesInAPiece) end_piece();
                  });
  if (!piece.empty()) end_piece();
  if (pieces.empty()) fail_usage("--titles {} lists no title. Put one title or URL on each line.", path);
}

void stash_titles(const TitleList& list, Transaction& transaction, ListingLedger& listings) {
  SourceRecord& source = listings.find_or_make("", SourceKind::Titles);
  if (source.subject == list.digest) return;
  source.subject = list.digest;
  source.state = SourceRecord::State::Running;
  source.run = UINT64_MAX;
  source.compares = false;
  source.is_whole_wiki = list.is_whole_wiki;
  if (source.pending == 0) source.found = 0;
  // Taken from the last to the first.
  for (std::size_t left = list.pieces.size(); left > 0; --left)
    transaction.put_value(piece_key(++source.pending), list.pieces[left - 1]);
}

bool queue_stashed_titles(const std::string& origin, const Wikis& wikis, Transaction& transaction,
                          ListingLedger& listings) {
  SourceRecord* source = listings.find("", SourceKind::Titles);
  if (source == nullptr || source->pending == 0) return false;
  const Wiki* wiki = wiki_at_origin(wikis, origin);
  const std::string piece = decompress_record(transaction.value(piece_key(source->pending)));
  Strings unusable;
  for (const std::string_view item : tokens(piece, "\n")) {
    const auto url = contains(item, "://") ? Url::parse(item) : std::nullopt;
    const std::string title = wiki != nullptr ? engine_of(*wiki).canonical_title(*wiki, item) : "";
    if (url && has(transaction.crawl().sites, url->authority())) {
      listings.sight({canonical_url(wikis, *url), 0, 0, true, find_wiki(wikis, *url).has_value()}, *source);
    } else if (!url && !title.empty()) {
      listings.sight({engine_of(*wiki).page_url(*wiki, title)}, *source);
    } else {
      unusable.emplace_back(item);
    }
  }
  if (!unusable.empty()) {
    listings.notes().push_back(
        fmt::format("--titles: passed over {} that the site cannot have, such as \"{}\"",
                    counted(unusable.size(), "line"), unusable[0]));
  }
  transaction.put_value(piece_key(source->pending), "");
  if (--source->pending > 0) return true;
  source->state = SourceRecord::State::Done;
  source->listed = source->found;
  source->is_complete = source->is_whole_wiki;
  return false;
}

}  // namespace wikicrawl

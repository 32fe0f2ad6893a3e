#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "model/article.h"
#include "model/records.h"

namespace wikicrawl {

/// Defined for the records of records.h and for lists of ids. decode() throws Error on damage.
template <typename Record>
std::string encode(const Record& record);
template <typename Record>
Record decode(std::string_view bytes);
/// Throws NewerStore if decoding and encoding the record again would lose fields.
template <typename Record>
void require_known_fields(std::string_view bytes);

/// Without `original`, which pack_original() gives.
PackedPage pack_page(const Article& article, std::uint32_t extractor_version);
std::string pack_original(Original original);
PackedRawPage pack_raw_page(const Wiki& wiki, int namespace_id, const RawPage& page);

/// One for each entry, in their order. The views are valid during the visit.
void for_each_headword(const PageHead& head, const std::function<void(const Headword&)>& visit);
/// The article without its entries.
Article unpack_text(const PageHead& head, std::string_view packed);
std::vector<Entry> unpack_entries(const PageHead& head, std::string_view packed);
/// Quicker, as it reads only what word lists need: senses, forms and pronunciations.
std::vector<Entry> unpack_brief_entries(const PageHead& head, std::string_view packed);
Original unpack_original(std::string_view packed);
RawPage unpack_raw_page(std::string_view packed);

}  // namespace wikicrawl

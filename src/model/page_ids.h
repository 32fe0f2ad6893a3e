#pragma once

#include <cstdint>
#include <string>

namespace wikicrawl {

/// The keys by which other data refers to a page. Each is 0 or empty if the source does not give it.
struct PageIds {
  std::int64_t page_id = 0;
  std::string wikidata_id{};

  /// Takes those that `other` has.
  void overlay(const PageIds& other) {
    if (other.page_id > 0) page_id = other.page_id;
    if (is_item(other.wikidata_id)) wikidata_id = other.wikidata_id;
  }

 private:
  static bool is_item(const std::string& id) {
    return id.size() > 1 && id[0] == 'Q' && id.find_first_not_of("0123456789", 1) == std::string::npos;
  }
};

}  // namespace wikicrawl

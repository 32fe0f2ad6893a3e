#pragma once

#include "base/sorter.h"
#include "model/url_record.h"

namespace wikicrawl {

/// The words that a list's filters have removed, in bounded memory. A word is among them if one of its
/// entries is.
class RemovedWords {
 public:
  void add(std::string_view word, std::string_view filter, UrlId page) {
    sorter_.add(word, number_key(page).append(filter));
  }

  void for_each(
      const std::function<void(std::string_view word, std::string_view filter, UrlId page)>& visit) const {
    sorter_.for_each([&](std::string_view word, std::string_view rest) {
      visit(word, rest.substr(sizeof(UrlId)), read_number(rest.substr(0, sizeof(UrlId))));
    });
  }

 private:
  Sorter sorter_;
};

}  // namespace wikicrawl

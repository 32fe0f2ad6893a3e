#include "views/sentence_breakers.h"

#include "base/log.h"
#include "text/list_file.h"

namespace wikicrawl {

SentenceBreakers::SentenceBreakers(const Strings& paths, unsigned threads) : breakers_(threads) {
  for (const std::string& path : paths) {
    const Strings items = read_list_file(path);
    if (items.empty()) log::warn("{} has no abbreviations.", path);
    for (const std::string& item : items) {
      for (const std::string_view abbreviation : tokens(item, ",;"))
        abbreviations_.emplace_back(abbreviation);
    }
  }
}

}  // namespace wikicrawl

#include "engines/engines.h"

#include <array>

namespace wikicrawl {

std::span<const WikiEngine* const> wiki_engines() {
  static const std::array engines{&mediawiki_engine(), &dokuwiki_engine()};
  return engines;
}

const WikiEngine& engine_of(const Wiki& wiki) {
  return *wiki_engines()[static_cast<std::size_t>(wiki.engine)];
}

}  // namespace wikicrawl

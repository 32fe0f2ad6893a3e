#include "text/collation.h"

#include <unicode/coll.h>

#include <utility>

#include "text/icu.h"

namespace wikicrawl {

struct Collation::Collator {
  std::unique_ptr<icu::Collator> rules;
};

Collation::Collation(std::string_view language) : collator_(std::make_unique<Collator>()) {
  UErrorCode status = U_ZERO_ERROR;
  collator_->rules.reset(icu::Collator::createInstance(locale_for(language), status));
  check_icu(status, "load its collation rules");
}

Collation::~Collation() = default;

void Collation::append_sort_key(std::string_view word, std::string& key) const {
  const icu::UnicodeString text = to_icu(word);
  const std::size_t start = key.size();
  for (std::size_t room = (word.size() * 2) + 16;;) {
    key.resize(start + room);
    const auto needed = static_cast<std::size_t>(collator_->rules->getSortKey(
        text, reinterpret_cast<uint8_t*>(&key[start]), static_cast<int32_t>(room)));
    key.resize(start + needed);
    if (needed <= std::exchange(room, needed)) return;
  }
}

}  // namespace wikicrawl

#include "text/collation.h"

#include <unicode/coll.h>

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

std::string Collation::sort_key(std::string_view word) const {
  const icu::UnicodeString text = to_icu(word);
  std::string key(word.size() + 12, '\0');
  while (true) {
    const auto needed = static_cast<std::size_t>(collator_->rules->getSortKey(
        text, reinterpret_cast<uint8_t*>(key.data()), static_cast<int32_t>(key.size())));
    const bool fitted = needed <= key.size();
    key.resize(needed);
    if (fitted) return key;
  }
}

}  // namespace wikicrawl

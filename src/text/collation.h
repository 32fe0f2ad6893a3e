#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace wikicrawl {

/// The alphabetical order of a language; Unicode's default order for an empty or unknown code.
class Collation {
 public:
  explicit Collation(std::string_view language);
  ~Collation();

  /// Comparing keys bytewise gives alphabetical order. A key's only zero byte is its last.
  void append_sort_key(std::string_view word, std::string& key) const;

 private:
  struct Collator;
  std::unique_ptr<Collator> collator_;
};

}  // namespace wikicrawl

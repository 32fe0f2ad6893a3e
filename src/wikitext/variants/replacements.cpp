#include "wikitext/variants/replacements.h"

#include "text/unicode.h"

namespace wikicrawl::wikitext {

void Replacements::add(std::string_view from, std::string_view to) {
  constexpr std::size_t kLongest = 200;
  if (from.empty() || std::max(from.size(), to.size()) > kLongest) return;
  texts_[std::string(from)] = to;
  std::size_t offset = 0;
  std::size_t& longest = longest_[next_code_point(from, offset)];
  longest = std::max(longest, from.size());
}

void Replacements::remove(std::string_view from) { texts_.erase(std::string(from)); }

std::string Replacements::apply(std::string_view text,
                                const std::function<std::string(std::string_view)>& convert_rest) const {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0, next = 0; at < text.size() && !texts_.empty(); at = next) {
    const auto longest = longest_.find(next_code_point(text, next));
    for (std::size_t size = longest == longest_.end() ? 0 : std::min(longest->second, text.size() - at);
         size > 0; --size) {
      const auto found = texts_.find(text.substr(at, size));
      if (found == texts_.end()) continue;
      if (at > done) result += convert_rest(text.substr(done, at - done));
      result += found->second;
      done = next = at + size;
      break;
    }
  }
  return done < text.size() ? result + convert_rest(text.substr(done)) : result;
}

}  // namespace wikicrawl::wikitext

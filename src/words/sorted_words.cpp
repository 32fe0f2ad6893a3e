#include "words/sorted_words.h"

#include "store/codec.h"

namespace wikicrawl {

using Sort = WordOptions::Sort;

namespace {

constexpr std::size_t kCountBytes = 8;

/// Leaves the collation key out of the temporary file, as it is longer than the word.
Sorter::KeyPacking packing_for(Sort order, const Collation* collation) {
  if (collation == nullptr) return {};
  const std::size_t lead = order == Sort::Count ? kCountBytes : 0;
  return {[lead](std::string_view key, std::string& packed) {
            packed.assign(key.substr(0, lead)).append(key.substr(key.find('\0', lead) + 1));
          },
          [lead, collation](std::string_view packed, std::string& key) {
            key = packed.substr(0, lead);
            collation->append_sort_key(packed.substr(lead), key);
            key += packed.substr(lead);
          }};
}

}  // namespace

SortedWords::SortedWords(Sort order, std::string_view language)
    : order_(order),
      collation_(order == Sort::Bytes ? nullptr : std::make_unique<Collation>(language)),
      sorter_(Sorter::kDefaultMemory, packing_for(order, collation_.get())) {}

void SortedWords::add(const ListedWord& word) {
  key_.clear();
  if (order_ == Sort::Count) key_ += number_key(~word.count, kCountBytes);
  if (collation_) collation_->append_sort_key(word.word, key_);
  key_ += word.word;
  codec::Writer rest;
  rest(word.count, word.pages, word.profane, word.ipa, word.lemma, word.is_noun, word.page);
  sorter_.add(key_, std::move(rest).take());
}

void SortedWords::for_each(const std::function<void(ListedWord&)>& visit) const {
  ListedWord word;
  for (Sorter::Cursor place = cursor(); read_next(place, word);) visit(word);
}

bool SortedWords::read_next(Sorter::Cursor& cursor, ListedWord& word) const {
  if (!cursor.next()) return false;
  codec::Reader{cursor.value}(word.count, word.pages, word.profane, word.ipa, word.lemma, word.is_noun,
                              word.page);
  const std::string_view key = cursor.key.substr(order_ == Sort::Count ? kCountBytes : 0);
  word.word = collation_ ? key.substr(key.find('\0') + 1) : key;
  return true;
}

}  // namespace wikicrawl

#include "words/sorted_words.h"

#include "store/codec.h"

namespace wikicrawl {

using Sort = WordOptions::Sort;

SortedWords::SortedWords(Sort order, std::string_view language)
    : order_(order), collation_(order == Sort::Bytes ? nullptr : std::make_unique<Collation>(language)) {}

void SortedWords::add(const ListedWord& word) {
  key_.clear();
  if (order_ == Sort::Count) key_ += number_key(~word.count);
  if (collation_) collation_->append_sort_key(word.word, key_);
  key_ += word.word;
  codec::Writer rest;
  rest(word.word.size(), word.count, word.pages, word.profane, word.ipa, word.lemma, word.is_noun, word.page);
  sorter_.add(key_, std::move(rest).take());
}

void SortedWords::for_each(const std::function<void(ListedWord&)>& visit) const {
  ListedWord word;
  for (Sorter::Cursor place = cursor(); read_next(place, word);) visit(word);
}

bool SortedWords::read_next(Sorter::Cursor& cursor, ListedWord& word) {
  if (!cursor.next()) return false;
  std::size_t size = 0;
  codec::Reader{cursor.value}(size, word.count, word.pages, word.profane, word.ipa, word.lemma, word.is_noun,
                              word.page);
  word.word = cursor.key.substr(cursor.key.size() - size);
  return true;
}

}  // namespace wikicrawl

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
  sorter_.for_each([&](std::string_view key, std::string_view rest) {
    std::size_t size = 0;
    codec::Reader{rest}(size, word.count, word.pages, word.profane, word.ipa, word.lemma, word.is_noun,
                        word.page);
    word.word = key.substr(key.size() - size);
    visit(word);
  });
}

}  // namespace wikicrawl

#pragma once

#include <cstddef>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>

namespace wikicrawl {

/// A sequence that is read once, an item at a time, as by a range-based for loop.
template <typename Item>
class Range {
  struct State;

 public:
  /// An input iterator. Advancing it invalidates the previous item, and may throw Error.
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    using pointer = Item*;
    using reference = Item&;

    Iterator() = default;
    explicit Iterator(State* state) : state_(state) {}

    Item& operator*() const { return *state_->item; }
    Item* operator->() const { return &*state_->item; }
    Iterator& operator++() {
      state_->item = state_->next();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(const Iterator& other) const { return is_at_end() == other.is_at_end(); }

   private:
    [[nodiscard]] bool is_at_end() const { return state_ == nullptr || !state_->item; }

    State* state_ = nullptr;
  };

  /// Makes a range from `next`, which returns each item in turn, and then nothing.
  explicit Range(std::function<std::optional<Item>()> next) : state_(std::make_unique<State>()) {
    state_->next = std::move(next);
    ++begin();
  }

  [[nodiscard]] Iterator begin() const { return Iterator(state_.get()); }
  [[nodiscard]] Iterator end() const { return {}; }

 private:
  struct State {
    std::function<std::optional<Item>()> next;
    std::optional<Item> item;
  };

  std::unique_ptr<State> state_;
};

}  // namespace wikicrawl

// A list of words whose layout compiled code can rely on, which std::vector does not promise.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>
#include <utility>

#include "runtime/ir/ir.h"

namespace drillbook::sample {

/// Never gives storage back, so a list that has once been long enough allocates no more.
class List {
 public:
  /// Compiled code reads all three, raises `size` as far as `capacity`, and may exchange the layouts of two lists.
  struct Layout {
    ir::Word* items = nullptr;
    std::size_t size = 0;
    std::size_t capacity = 0;
  };

  List() = default;
  List(const List& other) { assign(other.items()); }
  List(List&& other) noexcept : layout_(std::exchange(other.layout_, {})) {}
  List& operator=(List other) noexcept {
    std::swap(layout_, other.layout_);
    return *this;
  }
  ~List() { delete[] layout_.items; }

  std::size_t size() const { return layout_.size; }
  std::size_t capacity() const { return layout_.capacity; }
  ir::Word* data() { return layout_.items; }
  std::span<const ir::Word> items() const { return {layout_.items, layout_.size}; }

  static std::size_t capacity_for(std::size_t size) { return size == 0 ? 0 : std::bit_ceil(size); }

  /// New items are left unset.
  void resize(std::size_t size) {
    if (size > layout_.capacity) {
      auto* larger = new ir::Word[capacity_for(size)];
      std::copy_n(layout_.items, layout_.size, larger);
      delete[] std::exchange(layout_.items, larger);
      layout_.capacity = capacity_for(size);
    }
    layout_.size = size;
  }

  /// `items` may be part of this list.
  void assign(std::span<const ir::Word> items) {
    resize(items.size());
    if (items.data() != layout_.items) {
      std::copy(items.begin(), items.end(), layout_.items);
    }
  }

 private:
  Layout layout_;
};

}  // namespace drillbook::sample

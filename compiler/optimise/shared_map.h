// A map from variables that is copied in constant time. Copies share whatever neither has changed, so two of them
// are compared in time proportional to their differences: a branch costs what it writes, however much is known.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/ir/ir.h"

namespace drillbook::optimiser {

template <class T>
class SharedMap {
  static constexpr unsigned bits = 4;
  static constexpr unsigned width = 1U << bits;
  static constexpr unsigned greatest_height = 5;
  // Growing by copying would otherwise be much of the cost.
  static constexpr std::size_t nodes_reserved = 4096;

  template <class Item>
  struct Nodes {
    std::vector<std::array<Item, width>> all{1};  // Node 0 is empty.
    std::size_t shared = 1;                       // Those before this may belong to several maps.

    std::uint32_t unshare(std::uint32_t node) {
      if (node >= shared) {
        return node;
      }
      all.push_back(all[node]);
      return static_cast<std::uint32_t>(all.size() - 1);
    }
  };

 public:
  static constexpr std::size_t capacity = std::size_t{1} << (bits * (greatest_height + 1));

  /// Holds the nodes of a family of maps, and must outlive them.
  struct Store {
    /// All keys are below `keys`.
    explicit Store(std::size_t keys = capacity) {
      while (height < greatest_height && (keys - 1) >> (bits * (height + 1)) != 0) {
        ++height;
      }
      branches.all.reserve(nodes_reserved);
      leaves.all.reserve(nodes_reserved);
    }

    unsigned height = 1;
    Nodes<std::uint32_t> branches;
    Nodes<std::optional<T>> leaves;
  };

  explicit SharedMap(Store& store) : store_(&store) {}
  SharedMap(const SharedMap& other) : store_(other.store_), root_(other.share()) {}
  SharedMap(SharedMap&&) noexcept = default;
  SharedMap& operator=(SharedMap&&) noexcept = default;
  SharedMap& operator=(const SharedMap& other) {
    if (this != &other) {
      *this = SharedMap(other);
    }
    return *this;
  }

  std::optional<T> operator[](ir::VariableId key) const {
    std::uint32_t node = root_;
    for (unsigned level = store_->height; level > 0; --level) {
      node = store_->branches.all[node][digit(key, level)];
    }
    return store_->leaves.all[node][digit(key, 0)];
  }

  void set(ir::VariableId key, std::optional<T> value) {
    auto& branches = store_->branches;
    std::uint32_t node = root_ = branches.unshare(root_);
    for (unsigned level = store_->height; level > 0; --level) {
      const std::uint32_t old = branches.all[node][digit(key, level)];
      const std::uint32_t child = level > 1 ? branches.unshare(old) : store_->leaves.unshare(old);
      branches.all[node][digit(key, level)] = child;
      node = child;
    }
    store_->leaves.all[node][digit(key, 0)] = value;
  }

  /// Adds the keys that this map holds and `other` lacks or holds differently.
  void find_changes(const SharedMap& other, std::vector<ir::VariableId>& keys) const {
    find_changes(root_, other.root_, store_->height, 0, keys);
  }

 private:
  static std::size_t digit(ir::VariableId key, unsigned level) { return (ir::index(key) >> (bits * level)) % width; }

  std::uint32_t share() const {
    store_->branches.shared = store_->branches.all.size();
    store_->leaves.shared = store_->leaves.all.size();
    return root_;
  }

  void find_changes(std::uint32_t ours, std::uint32_t theirs, unsigned level, std::uint32_t prefix,
                    std::vector<ir::VariableId>& keys) const {
    if (ours == theirs || ours == 0) {
      return;
    }
    const auto& branches = store_->branches.all;
    const auto& leaves = store_->leaves.all;
    for (unsigned i = 0; i < width; ++i) {
      if (level > 0) {
        find_changes(branches[ours][i], branches[theirs][i], level - 1, prefix * width + i, keys);
      } else if (leaves[ours][i] && leaves[ours][i] != leaves[theirs][i]) {
        keys.push_back(static_cast<ir::VariableId>(prefix * width + i));
      }
    }
  }

  Store* store_;
  std::uint32_t root_ = 0;
};

}  // namespace drillbook::optimiser

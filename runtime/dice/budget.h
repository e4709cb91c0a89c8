// Counts the work and memory of an exact calculation, and ends it when either runs out.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "runtime/ir/run.h"

namespace drillbook::dice {

/// Thrown to abandon a calculation. It never leaves the exact engine's public functions.
struct Stopped {
  Fault::Kind kind;
};

/// Amounts are doubles so that an estimate for an absurd request cannot overflow.
class Budget {
 public:
  /// `pulse` is called every few milliseconds' work, and may throw Stopped.
  Budget(std::int64_t work, std::int64_t bytes, std::function<void(std::int64_t spent)> pulse = {})
      : work_(static_cast<double>(work)), room_(static_cast<double>(bytes)), pulse_(std::move(pulse)) {}

  /// Pay before doing the work, so that what cannot be afforded is refused at once.
  template <class Amount>
  void spend(Amount units) {
    spent_ += static_cast<double>(units);
    if (spent_ > next_check_) [[unlikely]] {
      check();
    }
  }

  /// Refuses now what would only be refused later.
  void require_work(double units) const {
    if (spent_ + units > work_) {
      throw Stopped{Fault::Kind::too_many_states};
    }
  }

  /// For a passing result. A calculation has several of those at once, so each gets only a share of the room.
  void require_room(double bytes) const {
    if (bytes * passing_results > room_) {
      throw Stopped{Fault::Kind::too_much_memory};
    }
  }

  std::int64_t spent() const { return static_cast<std::int64_t>(spent_); }
  double work_left() const { return work_ - spent_; }

 private:
  friend class Holding;

  static constexpr double passing_results = 8;
  static constexpr double pulse_work = 2'000'000;

  void check() {
    require_work(0);
    if (pulse_) {
      pulse_(spent());
    }
    next_check_ = std::min(spent_ + pulse_work, work_);
  }

  double work_;
  double room_;
  std::function<void(std::int64_t spent)> pulse_;
  double spent_ = 0;
  double next_check_ = 0;
};

/// Memory that stays charged to a budget for as long as this lives.
class Holding {
 public:
  explicit Holding(Budget& budget) : budget_(&budget) {}
  Holding(Holding&& other) noexcept : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  Holding& operator=(Holding&& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Holding() { budget_->room_ += bytes_; }

  /// Charge before allocating. A negative amount gives memory back.
  template <class Amount>
  void add(Amount bytes) {
    bytes_ += static_cast<double>(bytes);
    budget_->room_ -= static_cast<double>(bytes);
    if (budget_->room_ < 0) [[unlikely]] {
      throw Stopped{Fault::Kind::too_much_memory};
    }
  }

  /// Makes sure that `items` can take `more` without growing. While it moves, both copies are charged.
  template <class Item>
  void reserve(std::vector<Item>& items, std::size_t more) {
    if (items.size() + more > items.capacity()) [[unlikely]] {
      const auto old_bytes = static_cast<double>(items.capacity() * sizeof(Item));
      const std::size_t capacity = std::max({items.size() + more, 2 * items.capacity(), std::size_t{16}});
      add(capacity * sizeof(Item));
      items.reserve(capacity);
      add(-old_bytes);
    }
  }

  template <class Item>
  Item& push(std::vector<Item>& items, Item item) {
    reserve(items, 1);
    return items.emplace_back(std::move(item));
  }

  void release() { budget_->room_ += std::exchange(bytes_, 0); }
  double bytes() const { return bytes_; }
  Budget& budget() const { return *budget_; }

 private:
  Budget* budget_;
  double bytes_ = 0;
};

}  // namespace drillbook::dice

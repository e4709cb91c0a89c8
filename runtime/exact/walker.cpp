#include "runtime/exact/walker.h"

namespace drillbook::exact {
namespace {

using ir::Word;
using sample::Slot;

constexpr double step_work = 4;
constexpr double walk_work = 6;

}  // namespace

void append_pool(const sample::Pool& pool, Words& words) {
  words.push_back(pool.die());
  words.push_back(std::ssize(pool.groups()));
  for (const sample::Pool::Group& group : pool.groups()) {
    words.push_back(group.face);
    words.push_back(group.count);
  }
}

const Word* read_pool(const Word* words, sample::Pool& pool) {
  pool.reset(*words++);
  for (Word groups = *words++; groups > 0; --groups, words += 2) {
    pool.add(words[0], words[1]);
  }
  return words;
}

Walker::Walker(const ir::Program& program, const Limits& limits, dice::Budget& budget)
    : places(program, budget),
      views(places.code(), budget),
      machine(places.code(), limits),
      budget_(budget),
      roller_(machine) {}

void Walker::load(const Place& place, WordSpan state) {
  budget_.spend(place.work + static_cast<double>(state.size() + 8 * (place.lists.size() + place.pools.size())) / 2);
  move_to(place.path, place.pause, machine);
  const Word* next = state.data();
  for (const Slot slot : place.words) {
    machine.words[slot] = *next++;
  }
  for (const Slot slot : place.lists) {
    const auto size = static_cast<std::size_t>(*next++);
    machine.lists[slot].assign({next, size});
    next += size;
  }
  for (const Slot slot : place.pools) {
    next = read_pool(next, machine.pools[slot]);
  }
}

const Place& Walker::walk() {
  machine.steps_left = machine.limits.steps;
  for (;; ++machine.address) {
    if (auto fault = machine.run()) {
      throw std::move(*fault);
    }
    if (const Place* place = places.find(machine)) {
      budget_.spend(walk_work + step_work * static_cast<double>(machine.limits.steps - machine.steps_left));
      return *place;
    }
    if (auto fault = machine.op().code == sample::Opcode::draw ? roller_.draw() : std::nullopt) {
      throw std::move(*fault);
    }
  }
}

Words& Walker::save(const Place& place) {
  saved_.resize(place.words.size());
  for (std::size_t i = 0; i < place.words.size(); ++i) {
    saved_[i] = machine.words[place.words[i]];
  }
  for (const Slot slot : place.lists) {
    const WordSpan items = machine.lists[slot].items();
    saved_.push_back(std::ssize(items));
    saved_.insert(saved_.end(), items.begin(), items.end());
  }
  for (const Slot slot : place.pools) {
    append_pool(views.blurred(slot, machine), saved_);
  }
  return saved_;
}

}  // namespace drillbook::exact

#include "runtime/sample/machine.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/geometry/natives.h"
#include "runtime/ir/arithmetic.h"
#include "runtime/sample/steps.h"

namespace drillbook::sample {
namespace {

using ir::Operator;
using ir::Word;
using Kind = Fault::Kind;

/// All of a run's lists and pools together may take this part of Limits::solver_bytes.
constexpr std::size_t storage_share = 4;

bool inside(Word position, std::size_t size) { return static_cast<std::size_t>(position) < size; }

template <Operator which>
[[gnu::always_inline]] inline bool compute(const Op& op, Word* words) {
  const std::optional<Word> result = ir::apply(which, words[op.a], words[op.b]);
  if (result) {
    words[op.to] = *result;
  }
  return result.has_value();
}

[[gnu::noinline]] Word call_native(const Code& code, Address address, const Word* words) {
  const std::vector<Slot>& reads = code.details[address].reads;
  std::array<Word, geometry::most_operands> operands{};
  std::transform(reads.begin(), reads.end(), operands.begin(), [&](Slot slot) { return words[slot]; });
  return geometry::natives()[code.source<ir::Native>(address).number].function(operands.data());
}

}  // namespace

Machine::Machine(const Code& code, const Limits& limits)
    : code(code),
      limits(limits),
      steps_left(limits.steps),
      words(code.initial_words),
      lists(code.program->variables.size()),
      pools(lists.size()),
      reserved_(lists.size()) {
  for (std::size_t i = 0; i < lists.size(); ++i) {
    if (code.program->variables[i].lifetime == ir::Lifetime::constant) {
      lists[i].assign(code.program->variables[i].contents);
    }
  }
}

void Machine::restart() {
  address = 0;
  steps_left = limits.steps;
  for (const Slot slot : code.globals) {
    words[slot] = 0;
    lists[slot].resize(0);
    pools[slot].reset(0);
  }
}

void Machine::become(const Machine& other) {
  address = other.address;
  steps_left = other.steps_left;
  std::copy(other.words.begin(), other.words.end(), words.begin());
  for (const Slot slot : code.collections) {
    if (code.storage(slot) == ir::Storage::list) {
      lists[slot].assign(other.lists[slot].items());
    } else {
      pools[slot] = other.pools[slot];
    }
  }
}

std::optional<Fault> Machine::run() { return execute<false>(); }
std::optional<Fault> Machine::step() { return execute<true>(); }

template <bool once>
[[gnu::flatten]] std::optional<Fault> Machine::execute() {
  const Op* const ops = code.ops.data();
  Word* const w = words.data();
  const Op* next = ops + address;
  do {
    const Op& op = *next++;
    const auto stop = [&] { address = static_cast<Address>(&op - ops); };
    bool fine = true;
    switch (op.code) {
      case Opcode::add: fine = compute<Operator::add>(op, w); break;
      case Opcode::subtract: fine = compute<Operator::subtract>(op, w); break;
      case Opcode::multiply: fine = compute<Operator::multiply>(op, w); break;
      case Opcode::floor_divide: fine = compute<Operator::floor_divide>(op, w); break;
      case Opcode::floor_modulo: fine = compute<Operator::floor_modulo>(op, w); break;
      case Opcode::gcd: fine = compute<Operator::gcd>(op, w); break;
      case Opcode::minimum: compute<Operator::minimum>(op, w); break;
      case Opcode::maximum: compute<Operator::maximum>(op, w); break;
      case Opcode::equal: compute<Operator::equal>(op, w); break;
      case Opcode::not_equal: compute<Operator::not_equal>(op, w); break;
      case Opcode::less: compute<Operator::less>(op, w); break;
      case Opcode::less_equal: compute<Operator::less_equal>(op, w); break;
      case Opcode::both: compute<Operator::both>(op, w); break;
      case Opcode::either: compute<Operator::either>(op, w); break;
      case Opcode::copy: w[op.to] = w[op.a]; break;
      case Opcode::select: w[op.to] = w[w[op.a] != 0 ? op.b : op.c]; break;
      case Opcode::native: w[op.to] = call_native(code, static_cast<Address>(&op - ops), w); break;
      case Opcode::length: w[op.to] = static_cast<Word>(lists[op.a].size()); break;
      case Opcode::get:
        fine = inside(w[op.b], lists[op.a].size());
        if (fine) {
          w[op.to] = lists[op.a].data()[w[op.b]];
        }
        break;
      case Opcode::set:
        fine = inside(w[op.b], lists[op.a].size());
        if (fine) {
          lists[op.a].data()[w[op.b]] = w[op.c];
        }
        break;
      case Opcode::jump: next = ops + op.target; break;
      case Opcode::jump_unless:
        if (w[op.a] == 0) {
          next = ops + op.target;
        }
        break;
      case Opcode::count_on:
        if (w[op.a] < w[op.b]) {
          ++w[op.a];
          next = ops + op.target;
        }
        break;
      case Opcode::spend: fine = spend(w[op.a]); break;
      case Opcode::call:
        w[op.to] = next - ops;
        next = ops + op.target;
        break;
      case Opcode::go_back: next = ops + w[op.a]; break;
      case Opcode::fail: fine = false; break;
      case Opcode::append:
      case Opcode::copy_list:
      case Opcode::copy_pool:
      case Opcode::make_list:
      case Opcode::append_list:
      case Opcode::slice:
      case Opcode::join_pools:
      case Opcode::sort_pool:
        stop();
        if (const std::optional<Kind> kind = execute_bulk(op)) {
          return fault(*kind);
        }
        break;
      case Opcode::draw:
      case Opcode::choose:
      case Opcode::note:
      case Opcode::script_dice:
      case Opcode::expectation:
      case Opcode::compute_fraction:
      case Opcode::finish: stop(); return std::nullopt;
    }
    if (!fine) [[unlikely]] {
      stop();
      return explain();
    }
  } while (!once);
  address = static_cast<Address>(next - ops);
  return std::nullopt;
}

[[gnu::noinline]] Fault Machine::explain() const {
  switch (op().code) {
    case Opcode::floor_divide:
    case Opcode::floor_modulo: return fault(words[op().b] == 0 ? Kind::division_by_zero : Kind::overflow);
    case Opcode::get:
    case Opcode::set: return fault(Kind::outside_list);
    case Opcode::spend: return fault(Kind::too_many_steps);
    case Opcode::fail: {
      Words operands;
      read_operands(operands);
      return fault(Kind::failed, std::move(operands));
    }
    default: return fault(Kind::overflow);
  }
}

[[gnu::noinline]] std::optional<Kind> Machine::execute_bulk(const Op& op) {
  // Sizes are taken first and items afterwards, for the target may be the source, and may move as it grows.
  List& target = lists[op.to];
  const std::size_t old_size = target.size();
  const auto fill = [&](std::size_t size, std::size_t copied, auto write) {
    const std::optional<Kind> refusal = prepare_list(op.to, size, copied);
    if (!refusal) {
      write(target.data());
    }
    return refusal;
  };
  const auto copy_range = [&](Slot from, std::size_t begin, std::size_t count, std::size_t place) {
    return fill(place + count, count, [&](Word* items) {
      if (count > 0) {
        std::memmove(items + place, lists[from].data() + begin, count * sizeof(Word));
      }
    });
  };
  switch (op.code) {
    case Opcode::append: return fill(old_size + 1, 0, [&](Word* items) { items[old_size] = words[op.b]; });
    case Opcode::copy_list: return copy_range(op.a, 0, lists[op.a].size(), 0);
    case Opcode::append_list: return copy_range(op.b, 0, lists[op.b].size(), old_size);
    case Opcode::slice: {
      const auto begin = static_cast<std::size_t>(words[op.b]);
      const auto end = static_cast<std::size_t>(words[op.c]);
      return begin <= end && end <= lists[op.a].size() ? copy_range(op.a, begin, end - begin, 0) : Kind::outside_list;
    }
    case Opcode::make_list: {
      const std::vector<Slot>& reads = detail().reads;
      return fill(reads.size(), 0, [&](Word* items) {
        std::transform(reads.begin(), reads.end(), items, [&](Slot slot) { return words[slot]; });
      });
    }
    case Opcode::sort_pool: {
      const auto size = static_cast<std::size_t>(pools[op.a].size());
      return fill(size, size, [&](Word* items) { pools[op.a].write_sorted(items); });
    }
    case Opcode::join_pools:
      joined_ = pools[op.a];
      joined_.join(pools[op.b]);
      return spend(steps_for_scoring(joined_.groups().size(), 0)) ? store(op.to, joined_) : Kind::too_many_steps;
    default: return store(op.to, pools[op.a]);
  }
}

std::optional<Kind> Machine::prepare_list(Slot slot, std::size_t size, std::size_t copied) {
  if (size > static_cast<std::size_t>(limits.list_items)) {
    return Kind::too_many_items;
  }
  if (!spend(steps_for_copying(copied))) {
    return Kind::too_many_steps;
  }
  if (!reserve(slot, size)) {
    return Kind::too_much_memory;
  }
  lists[slot].resize(size);
  return std::nullopt;
}

std::optional<Kind> Machine::store(Slot slot, const Pool& pool) {
  const std::size_t word_count = 2 * pool.groups().size();
  if (pool.size() > limits.pool_dice) {
    return Kind::too_many_dice;
  }
  if (!spend(steps_for_copying(word_count))) {
    return Kind::too_many_steps;
  }
  if (!reserve(slot, word_count)) {
    return Kind::too_much_memory;
  }
  pools[slot] = pool;
  return std::nullopt;
}

bool Machine::reserve(Slot slot, std::size_t word_count) {
  if (word_count <= reserved_[slot]) {
    return true;
  }
  const std::size_t needed = List::capacity_for(word_count);
  const std::size_t in_all = reserved_in_all_ + needed - reserved_[slot];
  if (in_all * sizeof(Word) > static_cast<std::size_t>(limits.solver_bytes) / storage_share) {
    return false;
  }
  reserved_[slot] = needed;
  reserved_in_all_ = in_all;
  return true;
}

void Machine::read_operands(Words& out) const {
  out.clear();
  for (const Slot slot : detail().reads) {
    switch (code.storage(slot)) {
      case ir::Storage::word: out.push_back(words[slot]); break;
      case ir::Storage::list:
        out.push_back(static_cast<Word>(lists[slot].size()));
        out.insert(out.end(), lists[slot].items().begin(), lists[slot].items().end());
        break;
      case ir::Storage::pool: {
        out.push_back(pools[slot].size());
        const std::size_t start = out.size();
        out.resize(start + static_cast<std::size_t>(pools[slot].size()));
        pools[slot].write_sorted(out.data() + start);
      }
    }
  }
}

Value Machine::value(Slot slot) const {
  switch (code.storage(slot)) {
    case ir::Storage::word: return words[slot];
    case ir::Storage::list: return Words(lists[slot].items().begin(), lists[slot].items().end());
    case ir::Storage::pool: break;
  }
  return pools[slot];
}

}  // namespace drillbook::sample

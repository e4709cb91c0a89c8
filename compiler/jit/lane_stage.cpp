#include "compiler/jit/lane_stage.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "compiler/jit/lane_chance.h"
#include "compiler/jit/lane_lists.h"
#include "compiler/jit/lane_pools.h"

namespace drillbook::jit {
namespace {

using sample::Address;
using sample::Opcode;
using sample::Slot;

/// A range that keeps growing is let go as far as it may, so that the search for ranges ends.
void widen(QueueShape::Column& column, Range range) {
  constexpr int most_exact_growths = 3;
  if (column.range.contains(range)) {
    return;
  }
  const Range old = std::exchange(column.range, optimiser::hull(column.range, range));
  if (++column.times_grown > most_exact_growths) {
    if (range.low < old.low) {
      column.range.low = range.low >= 0 ? 0 : usual_words.low;
    }
    if (range.high > old.high) {
      column.range.high = usual_words.high;
    }
  }
}

class StageEmitter {
 public:
  StageEmitter(LaneBuilder& builder, const sample::Prepared& prepared, const LanePlan& plan,
               std::vector<QueueShape>& shapes, std::size_t stage, Value frame, Value first)
      : b_(builder),
        queues_(builder, frame, shapes[LaneQueue::finished]),
        lanes_(builder),
        ways_(lanes_, [this](Slot slot) { return word_at_start(slot); }),
        prepared_(prepared),
        code_(prepared.code),
        plan_(plan),
        shapes_(shapes),
        stage_(stage),
        frame_(frame),
        first_(first) {}

  std::size_t run(Value end) {
    const sample::Routine& entry = code_.entry();
    Value numbers = b_.add(b_.low_halves(b_.spread(first_)), b_.low_halves(b_.steps_of(1)));
    Value present = b_.compare(LLVMIntSLT, numbers, b_.low_halves(b_.spread(end)));
    shapes_[stage_].most_steps = 0;
    Address start = entry.begin;
    if (stage_ == opening_stage) {
      trials_ = numbers;
      Value unmixed = b_.get(b_.bytes_on(frame_, offsetof(LaneFrame, unmixed_stream)));
      ways_.start(present, start_streams(b_, unmixed, first_));
    } else {
      trials_ = load_column(LaneQueue::trial);
      Value low = load_column(LaneQueue::stream_low);
      ways_.start(present, b_.join_halves(low, load_column(LaneQueue::stream_high)));
      start = plan_.stops[stage_ - LaneQueue::first_waiting];
      emit(start++);
    }
    follow(start, entry.end);
    hand_on();
    return op_count_;
  }

 private:
  void follow(Address begin, Address end) {
    for (Address address = begin; address < end; ++address) {
      arrive_at(address);
      if (ways_.present != nullptr) {
        emit(address);
      }
    }
  }

  void arrive_at(Address address) {
    ways_.present = ways_.meeting(ways_.present, std::exchange(jumped_to_[address], nullptr));
    const auto stop = std::lower_bound(plan_.stops.begin(), plan_.stops.end(), address);
    if (ways_.present != nullptr && stop != plan_.stops.end() && *stop == address) {
      Way*& waiting = stopped_[LaneQueue::first_waiting + static_cast<std::size_t>(stop - plan_.stops.begin())];
      waiting = ways_.meeting(waiting, std::exchange(ways_.present, nullptr));
    }
  }

  void emit(Address address) {
    const sample::Op& op = code_.ops[address];
    ++op_count_;
    lanes_.active = ways_.present->mask;
    switch (op.code) {
      case Opcode::copy: ways_.write(op.to, ways_.read(op.a)); break;
      case Opcode::select: {
        const std::array operands{ways_.read(op.a), ways_.read(op.b), ways_.read(op.c)};
        ways_.write(op.to, lanes_.choose(operands[0], operands[1], operands[2]));
        break;
      }
      case Opcode::jump: jump(address, std::exchange(ways_.present, nullptr)); break;
      case Opcode::jump_unless: jump(address, ways_.part_unless(ways_.read(op.a))); break;
      case Opcode::count_on: emit_count_on(address, op); break;
      case Opcode::spend: shapes_[stage_].most_steps += code_.initial_words[op.a]; break;
      case Opcode::draw: emit_draw(address, op); break;
      case Opcode::call: {
        const sample::Routine& routine = code_.routines[code_.callee(address)];
        follow(routine.begin, routine.end);
        break;
      }
      case Opcode::copy_pool:
      case Opcode::join_pools:
      case Opcode::sort_pool: emit_on_pools(address); break;
      case Opcode::fail: abandon(); break;
      case Opcode::go_back:
      case Opcode::note: break;
      default:
        if (op.code <= Opcode::either) {
          Lanes& left = ways_.read(op.a);
          ways_.write(op.to, lanes_.compute(static_cast<ir::Operator>(op.code), left, ways_.read(op.b)));
        } else {
          shapes_[stage_].most_steps += emit_list_op(lanes_, ways_, code_, plan_.list_room, address);
        }
    }
  }

  void abandon() {
    lanes_.miss_if(b_.mask(true));
    ways_.present = nullptr;
  }

  void emit_on_pools(Address address) {
    shapes_[stage_].most_steps += emit_pool_op(lanes_, ways_, code_, plan_.list_room, address);
  }

  void emit_count_on(Address address, const sample::Op& op) {
    Lanes& counter = ways_.read(op.a);
    Way* done = ways_.part_unless(lanes_.compute(ir::Operator::less, counter, ways_.read(op.b)));
    if (ways_.present != nullptr) {
      lanes_.active = ways_.present->mask;
      Lanes one = lanes_.constant(1);
      ways_.write(op.a, lanes_.compute(ir::Operator::add, ways_.read(op.a), one));
    }
    jump(address, std::exchange(ways_.present, done));
  }

  void emit_draw(Address address, const sample::Op& op) {
    const sample::DrawPlan& plan = prepared_.draws.plans[op.target];
    if (plan.method == sample::DrawPlan::Method::roll) {
      is_only_for_its_fault(code_, address) ? abandon() : emit_on_pools(address);
      return;
    }
    if (plan.method == sample::DrawPlan::Method::lone_die) {
      ways_.write(op.to, roll_lone_dice(lanes_, ways_.present->streams, code_.initial_words[op.b]));
      return;
    }
    std::vector<Lanes> keys;
    keys.reserve(plan.keys.size());
    for (const Slot key : plan.keys) {
      keys.push_back(ways_.read(key));
    }
    Value table = b_.bytes_on(frame_, offsetof(LaneFrame, tables) + op.target * sizeof(LaneTable));
    const ir::Word most_dice = ways_.read(op.a).range.high;
    const auto totals =
        draw_from_table(lanes_, ways_.present->streams, code_.source<ir::Draw>(address), table, keys, most_dice);
    for (std::size_t i = 0; i < totals.size(); ++i) {
      ways_.write(code_.details[address].writes[i], totals[i]);
    }
  }

  /// A jump back goes through the loop's opening tests again, as far as its stop.
  void jump(Address address, Way* way) {
    const Address target = code_.ops[address].target;
    if (target > address) {
      jumped_to_[target] = ways_.meeting(jumped_to_[target], way);
      return;
    }
    Way* rest = std::exchange(ways_.present, way);
    const Address stop = plan_.stop_by_head.at(target);
    follow(target, stop);
    arrive_at(stop);
    ways_.present = rest;
  }

  Lanes word_at_start(Slot slot) {
    const std::vector<ir::VariableId>& inputs = (*code_.program)[code_.program->entry].parameters;
    if (const auto input = std::find(inputs.begin(), inputs.end(), ir::VariableId{slot}); input != inputs.end()) {
      Value cells = b_.bytes_on(frame_, offsetof(LaneFrame, inputs));
      return {b_.spread(b_.load_cell(b_.cells_on(cells, b_.word(input - inputs.begin())))), usual_words};
    }
    const bool is_literal = slot < code_.is_literal.size() && code_.is_literal[slot];
    if (stage_ == opening_stage || is_literal) {
      return lanes_.constant(is_literal ? code_.initial_words[slot] : 0);
    }
    std::vector<QueueShape::Column>& columns = shapes_[stage_].columns;
    auto column = std::find_if(columns.begin(), columns.end(), [&](const auto& it) { return it.slot == slot; });
    if (column == columns.end()) {
      column = columns.insert(column, {slot});
    }
    if (column->range.is_empty() || column->range.is_point()) {
      return lanes_.constant(column->range.is_empty() ? 0 : column->range.low);
    }
    return {load_column(LaneQueue::first_word + static_cast<std::size_t>(column - columns.begin())), column->range};
  }

  /// Reading may make lanes miss, and a stage writes over its own queue. So all is read before anything is stored.
  void hand_on() {
    std::vector<Lanes> outcome;
    if (ways_.present != nullptr) {
      for (const Slot result : code_.details[sample::finish_address].reads) {
        for (const Slot slot : lane_slots_of(code_, result)) {
          const bool is_size = code_.storage(slot) == ir::Storage::list;
          outcome.push_back(read_within(*ways_.present, slot, is_size ? Range{0, longest_lane_list} : narrow_words));
        }
      }
    }
    std::map<std::size_t, std::vector<Value>> rows;
    for (const auto& [queue, way] : stopped_) {
      rows[queue] = row_for(shapes_[queue], *way);
    }
    Value missed = lanes_.missed();
    for (const auto& [queue, way] : stopped_) {
      queues_.push(queue, b_.unless(way->mask, missed), rows[queue]);
    }
    if (ways_.present != nullptr) {
      queues_.finish(b_.unless(ways_.present->mask, missed), outcome);
    }
    queues_.push_if_any(LaneQueue::missed, missed, {trials_});
  }

  Lanes read_within(Way& way, Slot slot, Range bounds) {
    Lanes lanes = ways_.read(way, slot);
    lanes_.active = way.mask;
    lanes_.confine(lanes, bounds);
    return lanes;
  }

  /// Has null for a word that is the same in every trial.
  std::vector<Value> row_for(QueueShape& shape, Way& way) {
    std::vector<Value> row{trials_, b_.low_halves(way.streams), b_.high_halves(way.streams)};
    // Reading may add columns.
    while (row.size() < LaneQueue::first_word + shape.columns.size()) {
      const std::size_t column = row.size() - LaneQueue::first_word;
      const Lanes lanes = read_within(way, shape.columns[column].slot, usual_words);
      widen(shape.columns[column], lanes.range);
      row.push_back(shape.columns[column].range.is_point() ? nullptr : lanes.value);
    }
    return row;
  }

  Value load_column(std::size_t column) { return queues_.load_column(stage_, first_, column); }

  LaneBuilder& b_;
  LaneQueues queues_;
  LaneArithmetic lanes_;
  Ways ways_;
  const sample::Prepared& prepared_;
  const sample::Code& code_;
  const LanePlan& plan_;
  std::vector<QueueShape>& shapes_;
  std::size_t stage_;
  Value frame_;
  Value first_;
  Value trials_ = nullptr;
  std::unordered_map<Address, Way*> jumped_to_;
  std::map<std::size_t, Way*> stopped_;  // By queue.
  std::size_t op_count_ = 0;
};

}  // namespace

std::size_t emit_stage(LaneBuilder& builder, const sample::Prepared& prepared, const LanePlan& plan,
                       std::vector<QueueShape>& shapes, std::size_t stage, Value frame, Value first, Value end) {
  return StageEmitter(builder, prepared, plan, shapes, stage, frame, first).run(end);
}

}  // namespace drillbook::jit

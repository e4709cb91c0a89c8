#include "compiler/jit/lane_queues.h"

#include <algorithm>

namespace drillbook::jit {

std::vector<PackedField> fields_of(const QueueShape& finished) {
  std::vector<Range> ranges(finished.columns.size());
  std::ranges::transform(finished.columns, ranges.begin(), &QueueShape::Column::range);
  return packed_fields(ranges);
}

void LaneQueues::finish(Value mask, const std::vector<Lanes>& outcome) {
  if (outcome.size() == 1) {
    const Range few = optimiser::meet(outcome[0].range, {0, LaneFrame::few_outcomes - 1});
    for (ir::Word word = few.low; word <= few.high; ++word) {
      Value count = b_.at(b_.bytes_on(frame_, offsetof(LaneFrame, counts)), b_.word(word));
      Value matching = b_.both(mask, b_.compare(LLVMIntEQ, outcome[0].value, b_.each(word)));
      b_.set(count, b_.add(b_.get(count), b_.count(matching)));
    }
    if (few == outcome[0].range) {
      return;
    }
    mask = b_.both(mask, b_.compare(LLVMIntUGE, outcome[0].value, b_.each(LaneFrame::few_outcomes)));
  }
  pack(mask, outcome);
}

void LaneQueues::pack(Value mask, const std::vector<Lanes>& outcome) {
  finished_.columns.resize(outcome.size());
  for (std::size_t i = 0; i < outcome.size(); ++i) {
    finished_.columns[i].range = optimiser::hull(finished_.columns[i].range, outcome[i].range);
  }
  const std::vector<PackedField> fields = fields_of(finished_);
  std::vector<Value> row;
  Value cell = b_.each(0);
  Value spills = b_.mask(false);
  for (std::size_t i = 0; i < outcome.size(); ++i) {
    const PackedField& field = fields[i];
    Value part = b_.binary(LLVMSub, row.emplace_back(outcome[i].value), b_.each(field.low));
    if (!Range{field.low, field.low + field.mask()}.contains(outcome[i].range)) {
      spills = b_.either(spills, b_.compare(LLVMIntUGT, part, b_.each(field.mask())));
    }
    if (field.bits != 0) {
      cell = b_.either(cell, b_.binary(LLVMShl, part, b_.each(field.shift)));
    }
  }
  push(LaneQueue::packed, b_.unless(mask, spills), {cell});
  push_if_any(LaneQueue::finished, b_.both(mask, spills), row);
}

void LaneQueues::push_if_any(std::size_t queue, Value mask, const std::vector<Value>& row) {
  BasicBlock after = b_.add_block();
  BasicBlock some = b_.add_block();
  b_.branch(b_.is_zero(b_.count(mask)), after, some);
  b_.move_to(some);
  push(queue, mask, row);
  b_.jump(after);
  b_.move_to(after);
}

void LaneQueues::push(std::size_t queue, Value mask, const std::vector<Value>& row) {
  Value size_field = queue_field(queue, offsetof(LaneQueue, size));
  Value size = b_.get(size_field);
  b_.store_packed(cells_of(queue, size), LaneQueue::column_size, row, mask);
  b_.set(size_field, b_.add(size, b_.count(mask)));
}

Value LaneQueues::load_column(std::size_t queue, Value first, std::size_t column) {
  return b_.load_lanes(b_.cells_on(cells_of(queue, first), b_.word(column * LaneQueue::column_size)));
}

Value LaneQueues::cells_of(std::size_t queue, Value position) {
  return b_.cells_on(b_.load_pointer(Region::frame, queue_field(queue, offsetof(LaneQueue, cells))), position);
}

Value LaneQueues::queue_field(std::size_t queue, std::size_t field) {
  return b_.bytes_on(frame_, offsetof(LaneFrame, queues) + queue * sizeof(LaneQueue) + field);
}

}  // namespace drillbook::jit

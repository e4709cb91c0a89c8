#include "compiler/jit/lane_builder.h"

#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "compiler/jit/jit.h"

namespace drillbook::jit {
namespace {

constexpr unsigned avx512_lanes = 16;
constexpr unsigned avx2_lanes = 8;

Value repeated(Value constant, unsigned times) {
  std::vector<Value> items(times, constant);
  return LLVMConstVector(items.data(), times);
}

std::vector<unsigned> lanes_in_a_row(unsigned first, unsigned count) {
  std::vector<unsigned> order(count);
  std::iota(order.begin(), order.end(), first);
  return order;
}

/// For each mask of eight lanes, the numbers of those lanes, a byte each.
std::vector<ir::Word> all_packings() {
  std::vector<ir::Word> packings(1 << avx2_lanes);
  for (std::size_t mask = 0; mask < packings.size(); ++mask) {
    for (unsigned lane = avx2_lanes; lane-- > 0;) {
      if (((mask >> lane) & 1) != 0) {
        packings[mask] = (packings[mask] << 8) | lane;
      }
    }
  }
  return packings;
}

}  // namespace

unsigned widest_lanes() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) {
    return avx512_lanes;
  }
  if (__builtin_cpu_supports("avx2")) {
    return avx2_lanes;
  }
#endif
  return 0;
}

LaneBuilder::LaneBuilder(LLVMModuleRef module, unsigned register_width, unsigned registers)
    : Builder(module),
      register_width(register_width),
      width(register_width * registers),
      cell_type_(LLVMInt32TypeInContext(context_)),
      lanes_type_(LLVMVectorType(cell_type_, width)),
      mask_type_(LLVMVectorType(LLVMInt1TypeInContext(context_), width)) {}

void LaneBuilder::set_target(Value function) const {
  if (register_width < widest_lanes()) {
    LLVMAddTargetDependentFunctionAttr(function, "target-features", "+avx2,-avx512f");
  }
}

Value LaneBuilder::each(std::int64_t number) const {
  return repeated(LLVMConstInt(cell_type_, static_cast<std::uint32_t>(number), 0), width);
}

Value LaneBuilder::each_word(std::uint64_t number) const { return repeated(word(number), width); }

Value LaneBuilder::steps_of(std::uint64_t step) const {
  std::vector<Value> items(width);
  for (unsigned lane = 0; lane < width; ++lane) {
    items[lane] = word(lane * step);
  }
  return LLVMConstVector(items.data(), width);
}

Value LaneBuilder::spread(Value scalar) {
  Value nothing = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), width));
  return shuffle(LLVMBuildInsertElement(builder_, nothing, scalar, word(0), ""), nothing, std::vector<unsigned>(width));
}

Value LaneBuilder::on_lanes(const char* name, std::vector<Value> operands) {
  LLVMTypeRef type = LLVMTypeOf(operands.front());
  return call_intrinsic(name, {type}, std::move(operands));
}

// AVX2 multiplies only halves of words. One instruction gives both cross products, where LLVM would use two.
Value LaneBuilder::multiply_words(Value words, std::uint64_t factor) {
  constexpr std::uint64_t low_half = 0xffff'ffff;
  if (register_width != avx2_lanes || factor <= low_half) {
    return multiply(words, each_word(factor));
  }
  const auto as_cells = [&](Value whole) {
    return LLVMBuildBitCast(builder_, whole, LLVMVectorType(cell_type_, 2 * width), "");
  };
  Value swapped = as_cells(each_word(std::rotl(factor, 32)));
  Value crossed = LLVMBuildBitCast(builder_, multiply(as_cells(words), swapped), LLVMTypeOf(words), "");
  Value high = both(add(crossed, binary(LLVMShl, crossed, each_word(32))), each_word(~low_half));
  return add(high, multiply(both(words, each_word(low_half)), each_word(factor & low_half)));
}

// A quotient that is not whole differs from a whole number by more than the rounding of a float could make up.
Value LaneBuilder::quotient(Value left, Value right) {
  LLVMTypeRef floats = LLVMVectorType(LLVMFloatTypeInContext(context_), width);
  Value exact =
      binary(LLVMFDiv, LLVMBuildSIToFP(builder_, left, floats, ""), LLVMBuildSIToFP(builder_, right, floats, ""));
  // Idle lanes may divide by zero.
  return LLVMBuildFreeze(builder_, LLVMBuildFPToSI(builder_, on_lanes("llvm.floor", {exact}), lanes_type_, ""), "");
}

Value LaneBuilder::join_halves(Value low, Value high) {
  std::vector<unsigned> order;
  for (unsigned lane = 0; lane < width; ++lane) {
    order.insert(order.end(), {lane, width + lane});
  }
  return LLVMBuildBitCast(builder_, shuffle(low, high, order), LLVMVectorType(word_type_, width), "");
}

Value LaneBuilder::bytes_on(Value pointer, std::size_t bytes) {
  Value offset = word(bytes);
  return LLVMBuildGEP2(builder_, LLVMInt8TypeInContext(context_), pointer, &offset, 1, "");
}

Value LaneBuilder::add_constant_cells(const std::vector<std::int32_t>& cells) {
  std::vector<ir::Word> words((cells.size() + 1) / 2);
  std::memcpy(words.data(), cells.data(), cells.size() * sizeof(std::int32_t));
  return add_constant_array(words);
}

void LaneBuilder::store_packed(Value cells, std::size_t column_size, const std::vector<Value>& columns, Value mask) {
  for (unsigned first = 0; first < width; first += register_width) {
    Value part = in_register(mask, first);
    Value order = packing(part);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i] != nullptr) {
        Value packed = permute(in_register(columns[i], first), order);
        LLVMSetAlignment(LLVMBuildStore(builder_, packed, cells_on(cells, word(i * column_size))),
                         sizeof(std::int32_t));
      }
    }
    cells = cells_on(cells, count(part));
  }
}

// For AVX2 on AMD, LLVM would load lane by lane, which is slower both to compile and to run.
Value LaneBuilder::gather(Value cells, Value positions) {
  if (register_width == avx2_lanes) {
    Value scale = LLVMConstInt(LLVMInt8TypeInContext(context_), sizeof(std::int32_t), 0);
    return by_registers(positions, [&](Value part) {
      LLVMTypeRef type = LLVMTypeOf(part);
      return call_intrinsic("llvm.x86.avx2.gather.d.d.256", {},
                            {LLVMConstNull(type), cells, part, LLVMConstAllOnes(type), scale});
    });
  }
  Value pointers = cells_on(cells, positions);
  return call_intrinsic("llvm.masked.gather", {lanes_type_, LLVMTypeOf(pointers)},
                        {pointers, LLVMConstInt(cell_type_, sizeof(std::int32_t), 0), mask(true), each(0)});
}

Value LaneBuilder::look_up_in_registers(Value cells, Value positions, std::size_t size) {
  const auto load = [&](Value pointer) { return load_cells(pointer, register_width); };
  if (size == register_width) {
    return by_registers(positions, [&](Value part) { return permute(load(cells), part); });
  }
  const std::size_t half = size / 2;
  Value upper = cells_on(cells, word(half));
  if (half == avx512_lanes && register_width == avx512_lanes) {
    return by_registers(positions, [&](Value part) {
      return call_intrinsic("llvm.x86.avx512.vpermi2var.d.512", {}, {load(cells), part, load(upper)});
    });
  }
  Value from_lower = look_up_in_registers(cells, positions, half);
  Value from_upper = look_up_in_registers(upper, positions, half);
  return select(is_true(both(positions, each(static_cast<std::int64_t>(half)))), from_upper, from_lower);
}

Value LaneBuilder::load_cells(Value pointer, unsigned count) {
  Value loaded = LLVMBuildLoad2(builder_, LLVMVectorType(cell_type_, count), pointer, "");
  LLVMSetAlignment(loaded, sizeof(std::int32_t));
  return loaded;
}

Value LaneBuilder::in_register(Value lanes, unsigned first) {
  return shuffle(lanes, lanes, lanes_in_a_row(first, register_width));
}

Value LaneBuilder::by_registers(Value lanes, const std::function<Value(Value)>& work) {
  Value lower = work(in_register(lanes, 0));
  return width == register_width ? lower
                                 : shuffle(lower, work(in_register(lanes, register_width)), lanes_in_a_row(0, width));
}

Value LaneBuilder::packing(Value mask) {
  if (register_width == avx512_lanes) {
    Value numbers = in_register(low_halves(steps_of(1)), 0);
    return call_intrinsic("llvm.x86.avx512.mask.compress", {LLVMTypeOf(numbers)}, {numbers, numbers, mask});
  }
  if (packings_ == nullptr) {
    packings_ = add_constant_array(all_packings());
  }
  LLVMTypeRef bytes = LLVMVectorType(LLVMInt8TypeInContext(context_), register_width);
  Value order = LLVMBuildLoad2(builder_, bytes, at(packings_, bits_of(mask)), "");
  return LLVMBuildZExt(builder_, order, LLVMVectorType(cell_type_, register_width), "");
}

Value LaneBuilder::permute(Value lanes, Value order) {
  const char* name = register_width == avx512_lanes ? "llvm.x86.avx512.permvar.si.512" : "llvm.x86.avx2.permd";
  return call_intrinsic(name, {}, {lanes, order});
}

Value LaneBuilder::bits_of(Value mask) {
  LLVMTypeRef bits = LLVMIntTypeInContext(context_, LLVMGetVectorSize(LLVMTypeOf(mask)));
  return to_word(LLVMBuildBitCast(builder_, mask, bits, ""));
}

Value LaneBuilder::halves(Value words, unsigned which) {
  if (LLVMIsConstant(words) != 0) {
    return LLVMBuildTrunc(builder_, binary(LLVMLShr, words, each_word(std::uint64_t{32} * which)), lanes_type_, "");
  }
  std::vector<unsigned> order(width);
  for (unsigned lane = 0; lane < width; ++lane) {
    order[lane] = 2 * lane + which;
  }
  Value cells = LLVMBuildBitCast(builder_, words, LLVMVectorType(cell_type_, 2 * width), "");
  return shuffle(cells, LLVMGetPoison(LLVMTypeOf(cells)), order);
}

Value LaneBuilder::shuffle(Value left, Value right, const std::vector<unsigned>& order) {
  std::vector<Value> items;
  items.reserve(order.size());
  for (const unsigned lane : order) {
    items.push_back(LLVMConstInt(cell_type_, lane, 0));
  }
  return LLVMBuildShuffleVector(builder_, left, right,
                                LLVMConstVector(items.data(), static_cast<unsigned>(items.size())), "");
}

}  // namespace drillbook::jit

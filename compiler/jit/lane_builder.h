// Builds instructions on vectors of 32-bit lanes. Only this file knows AVX2 from AVX-512.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "compiler/jit/builder.h"

namespace drillbook::jit {

class LaneBuilder : public Builder {
 public:
  LaneBuilder(LLVMModuleRef module, unsigned register_width, unsigned registers);

  /// Keeps a function to the instructions for this width, though the CPU may have others.
  void set_target(Value function) const;

  Value each(std::int64_t number) const;
  Value each_word(std::uint64_t number) const;
  /// Each lane's number times `step`, as words.
  Value steps_of(std::uint64_t step) const;
  Value spread(Value scalar);

  Value mask(bool holds) const { return holds ? LLVMConstAllOnes(mask_type_) : LLVMConstNull(mask_type_); }
  Value both(Value left, Value right) { return binary(LLVMAnd, left, right); }
  Value either(Value left, Value right) { return binary(LLVMOr, left, right); }
  Value unless(Value wanted, Value unwanted) { return both(wanted, LLVMBuildNot(builder_, unwanted, "")); }
  Value is_true(Value lanes) { return compare(LLVMIntNE, lanes, each(0)); }
  Value to_lanes(Value mask) { return LLVMBuildZExt(builder_, mask, lanes_type_, ""); }
  /// How many lanes the mask holds for, as a word.
  Value count(Value mask) { return on_lanes("llvm.ctpop", {bits_of(mask)}); }

  /// An intrinsic whose operands and result have one type.
  Value on_lanes(const char* name, std::vector<Value> operands);
  Value multiply_words(Value words, std::uint64_t factor);
  /// Rounds down. Exact for words that are usual.
  Value quotient(Value left, Value right);

  /// Between vectors of words and of their halves.
  Value low_halves(Value words) { return halves(words, 0); }
  Value high_halves(Value words) { return halves(words, 1); }
  Value join_halves(Value low, Value high);

  Value bytes_on(Value pointer, std::size_t bytes);
  Value cells_on(Value pointer, Value cells) { return LLVMBuildGEP2(builder_, cell_type_, pointer, &cells, 1, ""); }
  Value load_cell(Value pointer) { return LLVMBuildLoad2(builder_, cell_type_, pointer, ""); }
  Value load_lanes(Value pointer) { return load_cells(pointer, width); }
  Value add_constant_cells(const std::vector<std::int32_t>& cells);
  Value phi_of(Value value, BasicBlock from) {
    return extend_phi(LLVMBuildPhi(builder_, LLVMTypeOf(value), ""), value, from);
  }

  /// Stores the lanes of the mask side by side, in columns that are `column_size` cells apart. Skips those that are
  /// null. May write nonsense for a register's length after them.
  void store_packed(Value cells, std::size_t column_size, const std::vector<Value>& columns, Value mask);
  /// The cells at these positions, every one of which must be there.
  Value gather(Value cells, Value positions);
  /// The same, but much quicker, for a table that is `size` cells: a power of two, and at least a register.
  Value look_up_in_registers(Value cells, Value positions, std::size_t size);

  const unsigned register_width;
  const unsigned width;  // One register, or two whose work interleaves and so hides the waits for results.

 private:
  Value load_cells(Value pointer, unsigned count);
  Value in_register(Value lanes, unsigned first);
  Value by_registers(Value lanes, const std::function<Value(Value)>& work);
  /// These two are for one register. The first gives the order that brings the lanes of a mask to the front.
  Value packing(Value mask);
  Value permute(Value lanes, Value order);
  Value bits_of(Value mask);
  Value halves(Value words, unsigned which);
  Value shuffle(Value left, Value right, const std::vector<unsigned>& order);

  LLVMTypeRef cell_type_;
  LLVMTypeRef lanes_type_;
  LLVMTypeRef mask_type_;
  Value packings_ = nullptr;
};

}  // namespace drillbook::jit

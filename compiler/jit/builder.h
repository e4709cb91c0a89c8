// LLVM's C interface for building instructions, cut down to 64-bit words and made brief.
#pragma once

#include <llvm-c/Core.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/ir/ir.h"

namespace drillbook::jit {

using Value = LLVMValueRef;
using BasicBlock = LLVMBasicBlockRef;

/// LLVM is told that a store to one region leaves all the others as they were.
enum class Region : std::uint8_t { frame, words, list_headers, list_items, tables, outcomes };

class Builder {
 public:
  explicit Builder(LLVMModuleRef module);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder() { LLVMDisposeBuilder(builder_); }

  /// A function that takes a pointer and `words` words, and gives a word.
  Value add_function(const char* name, unsigned words);
  Value call(Value function, std::vector<Value> pointer_and_words);
  /// A function of this program itself, to be given to `call`.
  Value function_at(std::uintptr_t address) const { return LLVMConstIntToPtr(word(address), pointer_type_); }
  /// Calls a function of a pointer and a word, by way of one that saves the registers. The code around it then need
  /// not keep its words in memory for the sake of a call that is seldom made.
  Value call_keeping_registers(Value function, Value pointer, Value word);
  Value add_constant_array(std::span<const ir::Word> words);

  BasicBlock add_block(Value function) { return LLVMAppendBasicBlockInContext(context_, function, ""); }
  /// A new block of the present function, after the present block.
  BasicBlock add_block();
  BasicBlock block() const { return LLVMGetInsertBlock(builder_); }
  void move_to(BasicBlock block) { LLVMPositionBuilderAtEnd(builder_, block); }
  bool block_is_open() const { return LLVMGetBasicBlockTerminator(block()) == nullptr; }

  void jump(BasicBlock to) { LLVMBuildBr(builder_, to); }
  void branch(Value condition, BasicBlock if_true, BasicBlock if_false) {
    LLVMBuildCondBr(builder_, condition, if_true, if_false);
  }
  /// Goes to `rare` if the condition holds, and otherwise carries on in a new block.
  void escape_if(Value condition, BasicBlock rare);
  void give(Value word) { LLVMBuildRet(builder_, word); }

  template <class Integer>
  Value word(Integer number) const {
    return LLVMConstInt(word_type_, static_cast<unsigned long long>(number), 0);
  }

  Value binary(LLVMOpcode code, Value left, Value right) { return LLVMBuildBinOp(builder_, code, left, right, ""); }
  Value add(Value left, Value right) { return binary(LLVMAdd, left, right); }
  Value multiply(Value left, Value right) { return binary(LLVMMul, left, right); }
  Value compare(LLVMIntPredicate test, Value left, Value right) {
    return LLVMBuildICmp(builder_, test, left, right, "");
  }
  Value is_zero(Value value) { return LLVMBuildIsNull(builder_, value, ""); }
  Value to_word(Value condition) { return LLVMBuildZExt(builder_, condition, word_type_, ""); }
  /// Dice decide most conditions, so this never becomes a branch.
  Value select(Value condition, Value if_true, Value if_false);
  Value intrinsic(const char* name, Value left, Value right);
  Value part(Value pair, unsigned number) { return LLVMBuildExtractValue(builder_, pair, number, ""); }
  /// The high word of an unsigned product.
  Value multiply_high(Value left, Value right);

  /// A word that depends on which block came before.
  Value add_phi(Value word, BasicBlock from) { return extend_phi(LLVMBuildPhi(builder_, word_type_, ""), word, from); }
  static Value extend_phi(Value phi, Value word, BasicBlock from) {
    LLVMAddIncoming(phi, &word, &from, 1);
    return phi;
  }

  /// A word that LLVM will keep in a register.
  Value add_local() { return LLVMBuildAlloca(builder_, word_type_, ""); }
  Value get(Value local) { return LLVMBuildLoad2(builder_, word_type_, local, ""); }
  void set(Value local, Value word) { LLVMBuildStore(builder_, word, local); }

  /// The address `words` words on from `pointer`.
  Value at(Value pointer, Value words) { return LLVMBuildInBoundsGEP2(builder_, word_type_, pointer, &words, 1, ""); }
  Value at(Value pointer, std::size_t words) { return at(pointer, word(words)); }
  Value load(Region region, Value pointer) { return tag(region, get(pointer)); }
  /// A volatile load, which LLVM cannot put off until it knows that the word is wanted.
  Value load_at_once(Region region, Value pointer);
  Value load_pointer(Region region, Value pointer) {
    return tag(region, LLVMBuildLoad2(builder_, pointer_type_, pointer, ""));
  }
  void store(Region region, Value pointer, Value word) { tag(region, LLVMBuildStore(builder_, word, pointer)); }

 protected:
  /// `types` are those by which the intrinsic is overloaded.
  Value call_intrinsic(const char* name, std::vector<LLVMTypeRef> types, std::vector<Value> operands);

  LLVMModuleRef module_;
  LLVMContextRef context_;
  LLVMBuilderRef builder_;
  LLVMTypeRef word_type_;

 private:
  LLVMTypeRef function_type(std::size_t words) const;
  Value tag(Region region, Value access);
  void annotate(Value instruction, const char* kind, LLVMMetadataRef node);
  LLVMMetadataRef node(std::vector<LLVMMetadataRef> parts) const;
  LLVMMetadataRef text(const char* text) const;

  LLVMTypeRef pointer_type_;
  Value register_keeper_ = nullptr;
  LLVMMetadataRef rarely_;
  std::vector<LLVMMetadataRef> region_tags_;
};

}  // namespace drillbook::jit

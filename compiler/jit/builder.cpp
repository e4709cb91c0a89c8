#include "compiler/jit/builder.h"

#include <cstring>

namespace drillbook::jit {
namespace {

unsigned length(const char* text) { return static_cast<unsigned>(std::strlen(text)); }

}  // namespace

Builder::Builder(LLVMModuleRef module)
    : module_(module),
      context_(LLVMGetModuleContext(module)),
      builder_(LLVMCreateBuilderInContext(context_)),
      word_type_(LLVMInt64TypeInContext(context_)),
      pointer_type_(LLVMPointerTypeInContext(context_, 0)) {
  const auto weight = [&](unsigned number) {
    return LLVMValueAsMetadata(LLVMConstInt(LLVMInt32TypeInContext(context_), number, 0));
  };
  rarely_ = node({text("branch_weights"), weight(1), weight(100'000)});

  LLVMMetadataRef root = node({text("regions")});
  LLVMMetadataRef offset = LLVMValueAsMetadata(word(0));
  for (const char* name : {"frame", "words", "list_headers", "list_items", "tables", "outcomes"}) {
    LLVMMetadataRef type = node({text(name), root, offset});
    region_tags_.push_back(node({type, type, offset}));
  }
}

Value Builder::add_function(const char* name, unsigned words) {
  Value function = LLVMAddFunction(module_, name, function_type(words));
  // Nothing throws through compiled code, and LLVM may not bring in calls to the C library.
  constexpr auto whole_function = static_cast<LLVMAttributeIndex>(LLVMAttributeFunctionIndex);
  const unsigned no_unwind = LLVMGetEnumAttributeKindForName("nounwind", length("nounwind"));
  LLVMAddAttributeAtIndex(function, whole_function, LLVMCreateEnumAttribute(context_, no_unwind, 0));
  LLVMAddTargetDependentFunctionAttr(function, "no-builtins", "");
  return function;
}

Value Builder::call(Value function, std::vector<Value> pointer_and_words) {
  return LLVMBuildCall2(builder_, function_type(pointer_and_words.size() - 1), function, pointer_and_words.data(),
                        static_cast<unsigned>(pointer_and_words.size()), "");
}

Value Builder::call_keeping_registers(Value function, Value pointer, Value word) {
  if (register_keeper_ == nullptr) {
    BasicBlock present = block();
    register_keeper_ = add_function("keep_registers", 2);
    LLVMSetLinkage(register_keeper_, LLVMInternalLinkage);
    LLVMSetFunctionCallConv(register_keeper_, LLVMPreserveMostCallConv);
    move_to(add_block(register_keeper_));
    const auto parameter = [&](unsigned number) { return LLVMGetParam(register_keeper_, number); };
    give(call(LLVMBuildIntToPtr(builder_, parameter(2), pointer_type_, ""), {parameter(0), parameter(1)}));
    move_to(present);
  }
  Value result = call(register_keeper_, {pointer, word, function});
  LLVMSetInstructionCallConv(result, LLVMPreserveMostCallConv);
  return result;
}

Value Builder::add_constant_array(std::span<const ir::Word> words) {
  std::vector<Value> items;
  items.reserve(words.size());
  for (const ir::Word item : words) {
    items.push_back(word(item));
  }
  Value array = LLVMAddGlobal(module_, LLVMArrayType2(word_type_, items.size()), "constant");
  LLVMSetInitializer(array, LLVMConstArray2(word_type_, items.data(), items.size()));
  LLVMSetGlobalConstant(array, 1);
  LLVMSetLinkage(array, LLVMPrivateLinkage);
  return array;
}

BasicBlock Builder::add_block() {
  BasicBlock added = LLVMCreateBasicBlockInContext(context_, "");
  LLVMInsertExistingBasicBlockAfterInsertBlock(builder_, added);
  return added;
}

void Builder::escape_if(Value condition, BasicBlock rare) {
  BasicBlock usual = add_block();
  annotate(LLVMBuildCondBr(builder_, condition, rare, usual), "prof", rarely_);
  move_to(usual);
}

Value Builder::select(Value condition, Value if_true, Value if_false) {
  Value result = LLVMBuildSelect(builder_, condition, if_true, if_false, "");
  if (LLVMIsASelectInst(result) != nullptr) {
    annotate(result, "unpredictable", node({}));
  }
  return result;
}

Value Builder::intrinsic(const char* name, Value left, Value right) {
  return call_intrinsic(name, {word_type_}, {left, right});
}

Value Builder::call_intrinsic(const char* name, std::vector<LLVMTypeRef> types, std::vector<Value> operands) {
  Value function =
      LLVMGetIntrinsicDeclaration(module_, LLVMLookupIntrinsicID(name, length(name)), types.data(), types.size());
  return LLVMBuildCall2(builder_, LLVMGlobalGetValueType(function), function, operands.data(),
                        static_cast<unsigned>(operands.size()), "");
}

Value Builder::multiply_high(Value left, Value right) {
  LLVMTypeRef wide = LLVMInt128TypeInContext(context_);
  Value product = multiply(LLVMBuildZExt(builder_, left, wide, ""), LLVMBuildZExt(builder_, right, wide, ""));
  return LLVMBuildTrunc(builder_, binary(LLVMLShr, product, LLVMConstInt(wide, 64, 0)), word_type_, "");
}

Value Builder::load_at_once(Region region, Value pointer) {
  Value loaded = load(region, pointer);
  LLVMSetVolatile(loaded, 1);
  return loaded;
}

LLVMTypeRef Builder::function_type(std::size_t words) const {
  std::vector<LLVMTypeRef> parameters(1 + words, word_type_);
  parameters[0] = pointer_type_;
  return LLVMFunctionType(word_type_, parameters.data(), static_cast<unsigned>(parameters.size()), 0);
}

Value Builder::tag(Region region, Value access) {
  annotate(access, "tbaa", region_tags_[static_cast<std::size_t>(region)]);
  return access;
}

void Builder::annotate(Value instruction, const char* kind, LLVMMetadataRef node) {
  LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(context_, kind, length(kind)),
                  LLVMMetadataAsValue(context_, node));
}

LLVMMetadataRef Builder::node(std::vector<LLVMMetadataRef> parts) const {
  return LLVMMDNodeInContext2(context_, parts.data(), parts.size());
}

LLVMMetadataRef Builder::text(const char* text) const { return LLVMMDStringInContext2(context_, text, length(text)); }

}  // namespace drillbook::jit

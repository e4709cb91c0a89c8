#include "runtime/ir/serialise.h"

namespace drillbook::ir {
namespace {

constexpr unsigned payload_bits = 7;
constexpr unsigned more_follows = 1U << payload_bits;

}  // namespace

void put_word(std::string& bytes, Word word) {
  auto bits = static_cast<std::uint64_t>(word) << 1;
  for (bits = word < 0 ? ~bits : bits; bits >= more_follows; bits >>= payload_bits) {
    bytes += static_cast<char>(bits | more_follows);
  }
  bytes += static_cast<char>(bits);
}

Word take_word(std::string_view& bytes) {
  std::uint64_t bits = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += payload_bits) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    bits |= std::uint64_t{byte % more_follows} << shift;
    if (byte < more_follows) {
      return static_cast<Word>(bits % 2 == 0 ? bits >> 1 : ~(bits >> 1));
    }
  }
  throw Unreadable();
}

std::size_t take_size(std::string_view& bytes) {
  const auto size = take<std::size_t>(bytes);
  if (size > bytes.size()) {
    throw Unreadable();
  }
  return size;
}

void Codec<std::string>::put(std::string& bytes, const std::string& text) {
  ir::put(bytes, text.size());
  bytes += text;
}

std::string Codec<std::string>::take(std::string_view& bytes) {
  const std::size_t size = take_size(bytes);
  std::string text(bytes.substr(0, size));
  bytes.remove_prefix(size);
  return text;
}

void Codec<Operand>::put(std::string& bytes, Operand operand) {
  ir::put(bytes, operand.is_variable());
  put_word(bytes, operand.is_variable() ? static_cast<Word>(operand.variable()) : operand.literal());
}

Operand Codec<Operand>::take(std::string_view& bytes) {
  return ir::take<bool>(bytes) ? Operand(ir::take<VariableId>(bytes)) : Operand(take_word(bytes));
}

void Codec<Instruction>::put(std::string& bytes, const Instruction& instruction) {
  const auto& [op, site] = instruction;
  ir::put(bytes, op);
  ir::put(bytes, site);
}

Instruction Codec<Instruction>::take(std::string_view& bytes) {
  return {ir::take<decltype(Instruction::op)>(bytes), ir::take<Site>(bytes)};
}

}  // namespace drillbook::ir

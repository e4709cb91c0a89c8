// Programs, and any other plain data, as bytes that mean the same on every machine.
//
// A struct is its fields in order, found by the compiler, so a field that is added to the IR cannot be forgotten here.
// A type that is no plain struct has a Codec of its own.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "runtime/ir/ir.h"

namespace drillbook::ir {

class Unreadable : public std::runtime_error {
 public:
  Unreadable() : runtime_error("some bytes are not what was written") {}
};

/// Small numbers, of either sign, take one byte.
void put_word(std::string& bytes, Word word);

// These take from the front of the bytes, and throw Unreadable.

Word take_word(std::string_view& bytes);
/// A count of things that follow, each at least a byte long.
std::size_t take_size(std::string_view& bytes);

template <class Value>
struct Codec;

template <class Value>
void put(std::string& bytes, const Value& value) {
  Codec<Value>::put(bytes, value);
}

template <class Value>
Value take(std::string_view& bytes) {
  return Codec<Value>::take(bytes);
}

template <class Value>
std::string serialised(const Value& value) {
  std::string bytes;
  put(bytes, value);
  return bytes;
}

/// Throws Unreadable. A program that is read back has yet to be verified.
template <class Value>
Value deserialised(std::string_view bytes) {
  auto value = take<Value>(bytes);
  if (!bytes.empty()) {
    throw Unreadable();
  }
  return value;
}

struct AnyField {
  template <class Field>
  operator Field() const;
};

template <class Struct, class... Fields>
constexpr std::size_t field_count() {
  if constexpr (requires { Struct{Fields{}..., AnyField{}}; }) {
    return field_count<Struct, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

template <class Struct>
auto fields_of(Struct& value) {
  constexpr std::size_t count = field_count<std::remove_const_t<Struct>>();
  if constexpr (count == 1) {
    auto& [a] = value;
    return std::tie(a);
  } else if constexpr (count == 2) {
    auto& [a, b] = value;
    return std::tie(a, b);
  } else if constexpr (count == 3) {
    auto& [a, b, c] = value;
    return std::tie(a, b, c);
  } else if constexpr (count == 4) {
    auto& [a, b, c, d] = value;
    return std::tie(a, b, c, d);
  } else if constexpr (count == 5) {
    auto& [a, b, c, d, e] = value;
    return std::tie(a, b, c, d, e);
  } else {
    auto& [a, b, c, d, e, f] = value;
    return std::tie(a, b, c, d, e, f);
  }
}

template <class Value>
struct Codec {
  static constexpr bool is_word = std::is_integral_v<Value> || std::is_enum_v<Value>;

  static void put(std::string& bytes, const Value& value) {
    if constexpr (is_word) {
      put_word(bytes, static_cast<Word>(value));
    } else {
      std::apply([&](const auto&... field) { (ir::put(bytes, field), ...); }, fields_of(value));
    }
  }
  static Value take(std::string_view& bytes) {
    if constexpr (is_word) {
      return static_cast<Value>(take_word(bytes));
    } else {
      Value value{};
      std::apply([&]<class... Field>(Field&... field) { ((field = ir::take<Field>(bytes)), ...); }, fields_of(value));
      return value;
    }
  }
};

template <>
struct Codec<double> {
  static void put(std::string& bytes, double number) { put_word(bytes, std::bit_cast<Word>(number)); }
  static double take(std::string_view& bytes) { return std::bit_cast<double>(take_word(bytes)); }
};

template <>
struct Codec<std::string> {
  static void put(std::string& bytes, const std::string& text);
  static std::string take(std::string_view& bytes);
};

template <>
struct Codec<Operand> {
  static void put(std::string& bytes, Operand operand);
  static Operand take(std::string_view& bytes);
};

template <>
struct Codec<Instruction> {
  static void put(std::string& bytes, const Instruction& instruction);
  static Instruction take(std::string_view& bytes);
};

template <class Item>
struct Codec<std::vector<Item>> {
  static void put(std::string& bytes, const std::vector<Item>& items) {
    ir::put(bytes, items.size());
    for (const Item& item : items) {
      ir::put(bytes, item);
    }
  }
  static std::vector<Item> take(std::string_view& bytes) {
    std::vector<Item> items(take_size(bytes));
    for (Item& item : items) {
      item = ir::take<Item>(bytes);
    }
    return items;
  }
};

template <class Key, class Item>
struct Codec<std::map<Key, Item>> {
  static void put(std::string& bytes, const std::map<Key, Item>& items) {
    ir::put(bytes, items.size());
    for (const auto& [key, item] : items) {
      ir::put(bytes, key);
      ir::put(bytes, item);
    }
  }
  static std::map<Key, Item> take(std::string_view& bytes) {
    std::map<Key, Item> items;
    for (std::size_t left = take_size(bytes); left > 0; --left) {
      auto key = ir::take<Key>(bytes);
      items.emplace_hint(items.end(), std::move(key), ir::take<Item>(bytes));
    }
    return items;
  }
};

template <class Item>
struct Codec<std::optional<Item>> {
  static void put(std::string& bytes, const std::optional<Item>& item) {
    ir::put(bytes, item.has_value());
    if (item) {
      ir::put(bytes, *item);
    }
  }
  static std::optional<Item> take(std::string_view& bytes) {
    return ir::take<bool>(bytes) ? std::optional(ir::take<Item>(bytes)) : std::nullopt;
  }
};

template <class... Kinds>
struct Codec<std::variant<Kinds...>> {
  using Choice = std::variant<Kinds...>;

  static void put(std::string& bytes, const Choice& choice) {
    ir::put(bytes, choice.index());
    std::visit([&](const auto& value) { ir::put(bytes, value); }, choice);
  }
  static Choice take(std::string_view& bytes) {
    using Taker = Choice (*)(std::string_view&);
    static constexpr Taker takers[] = {take_kind<Kinds>...};
    const auto kind = ir::take<std::size_t>(bytes);
    if (kind >= sizeof...(Kinds)) {
      throw Unreadable();
    }
    return takers[kind](bytes);
  }
  template <class Kind>
  static Choice take_kind(std::string_view& bytes) {
    return ir::take<Kind>(bytes);
  }
};

}  // namespace drillbook::ir

// The language's types, and which of them convert to which.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

namespace drillbook::check {

struct Type {
  enum class Kind : std::uint8_t {
    nothing,  // What a statement gives.
    unknown,  // The item of `[]` or of `none`. No value has this type, so it converts to any other.
    integer,
    ratio,
    fraction,  // What `chance` and `mean` give: a ratio of any size.
    distance,
    truth,
    text,
    choice,  // An enum.
    record,
    unit,  // A record that is shared, not copied.
    optional,
    list,
    pool,  // The item is the type of a face.
    roll,
  };

  Type(Kind kind = Kind::nothing, int id = 0) : kind(kind), id(id) {}
  Type(Kind kind, const Type& item) : kind(kind), item_(std::make_shared<const Type>(item)) {}

  const Type& item() const { return *item_; }
  bool is(Kind other) const { return kind == other; }
  bool is_number() const { return is(Kind::integer) || is(Kind::ratio) || is(Kind::fraction); }
  bool is_ordered() const { return is_number() || is(Kind::distance) || is(Kind::choice); }
  /// The type without its `?`.
  const Type& present() const { return is(Kind::optional) ? item() : *this; }
  bool mentions(Kind other) const { return is(other) || (item_ && item_->mentions(other)); }
  bool operator==(const Type& other) const {
    return kind == other.kind && id == other.id && (!item_ || item() == other.item());
  }

  Kind kind;
  int id = 0;  // Which enum or record.

 private:
  std::shared_ptr<const Type> item_;
};

using Is = Type::Kind;

Type optional_of(const Type& type);
Type list_of(const Type& type);
/// A list of ints whose table cells are written a digit to an item.
Type digit_list();

/// What a value stands for where dice are not wanted: a pool of numbers is its sum, and a roll its score.
Type settled(const Type& type);

/// Whether a value of one type may stand, with nothing lost, where the other is wanted.
bool converts(const Type& from, const Type& to);

/// The narrowest type to which both convert.
std::optional<Type> common_type(const Type& left, const Type& right);

}  // namespace drillbook::check

// Specialises the instructions on lists. Every write is emitted, and reads are answered from what is known.
#include "compiler/optimise/context.h"

namespace drillbook::optimiser {
namespace {

// Each change to a list copies what is known of it, so only this many items are followed.
constexpr std::size_t most_items_known = 128;
// Among more literals than this, a table is better than selects.
constexpr std::size_t most_literal_choices = 3;
// How many earlier reads of one version are looked through for the same position.
constexpr std::size_t reads_remembered = 8;

/// One version of a list.
struct List {
  List(Context& context, VariableId list)
      : version(context.value(list).variable()),
        known(context.collection(version)),
        length(context.facts.settled(known.size())),
        lengths(context.facts.range(length)),
        contents(context.facts[version].range) {}

  Word items_known() const { return static_cast<Word>(known.parts.size()) - 1; }
  std::optional<Operand> item(Word position) const {
    return position < items_known() ? known.parts[static_cast<std::size_t>(position) + 1] : std::nullopt;
  }

  /// Nothing unless they are all known, and not too many.
  std::optional<std::vector<Operand>> items(Range positions) const {
    if (positions.high >= items_known() || positions.high - positions.low >= static_cast<Word>(most_items_known)) {
      return std::nullopt;
    }
    std::vector<Operand> items;
    for (Word position = positions.low; position <= positions.high; ++position) {
      if (!item(position)) {
        return std::nullopt;
      }
      items.push_back(*item(position));
    }
    return items;
  }

  std::optional<std::vector<Operand>> all_items() const {
    return length.is_literal() ? items({0, length.literal() - 1}) : std::nullopt;
  }

  /// Its length, then those of its known items that come from `begin` up to `end`.
  Parts parts(Operand new_length, Word begin = 0, Word end = largest_word) const {
    Parts parts{new_length};
    for (Word at = begin; at < std::min(end, items_known()) && parts.size() <= most_items_known; ++at) {
      parts.push_back(item(at));
    }
    return parts;
  }

  bool surely_holds(const Facts& facts, Operand position) const {
    const Range positions = facts.range(position);
    return positions.low >= 0 && (positions.high < lengths.low || facts.counts_below(position, length));
  }
  Range positions_among(Range positions) const { return meet(positions, {0, lengths.high - 1}); }

  VariableId version;
  Collection& known;
  Operand length;
  Range lengths;
  Range contents;
};

bool all_literal(const std::vector<Operand>& items) {
  return std::all_of(items.begin(), items.end(), [](Operand item) { return item.is_literal(); });
}

Range range_of(const Context& context, const std::vector<Operand>& items) {
  Range range = no_word;
  for (const Operand item : items) {
    range = hull(range, context.facts.range(item));
  }
  return range;
}

/// Makes sure of a position in a list of known length without reading the list, which may then turn out to be dead.
bool check_position(Context& context, const List& list, Operand position) {
  if (list.surely_holds(context.facts, position)) {
    return true;
  }
  if (list.length.is_variable() || list.length.literal() > static_cast<Word>(short_list)) {
    return false;
  }
  const std::vector<Word> stand_in(static_cast<std::size_t>(list.length.literal()));
  context.emit(Get{context.fresh_word(any_word), context.constant_list(stand_in), position});
  return true;
}

/// Whether the run can go on past a use of this position.
bool assume_held(Context& context, const List& list, Operand position) {
  return context.is_reachable = context.facts.assume_within(position, list.positions_among(any_word));
}

bool is_better_selected(const std::vector<Operand>& items) {
  std::size_t choices = 1;
  for (std::size_t i = 1; i < items.size(); ++i) {
    choices += items[i] != items[i - 1] ? 1 : 0;
  }
  return choices <= (all_literal(items) ? most_literal_choices : short_list);
}

Operand select_item(Context& context, const std::vector<Operand>& items, Operand position, Word first) {
  Operand result = items.back();
  for (std::size_t i = items.size() - 1; i-- > 0;) {
    if (items[i] != items[i + 1]) {
      const Operand is_here = context.compute(Operator::less_equal, position, first + static_cast<Word>(i));
      result = context.select(is_here, items[i], result);
    }
  }
  return result;
}

Operand read_item(Context& context, const Get& get, const List& list, Operand position, Range range, bool is_safe) {
  auto& earlier = list.known.items;
  for (const auto& [at, item] : earlier) {
    if (at == position && context.facts.is_available(item)) {
      return item;
    }
  }
  const VariableId from = real_list(context, get.list);
  const VariableId item = context.fresh_word(range.is_empty() ? any_word : range);
  context.emit(Get{item, from, position}, is_safe);
  if (earlier.size() == reads_remembered) {
    earlier.erase(earlier.begin());
  }
  earlier.emplace_back(position, item);
  return item;
}

}  // namespace

void bind_list(Context& context, VariableId list, Range items, Parts parts) {
  parts.resize(std::min(parts.size(), most_items_known + 1));
  context.bind(list, context.fresh_collection(Storage::list, items, std::move(parts), context.list_name(list)));
}

VariableId real_list(Context& context, VariableId list) {
  const List known(context, list);
  if (context.program[known.known.home].lifetime == Lifetime::constant) {
    return known.known.home;
  }
  const auto items = known.all_items();
  if (items && all_literal(*items)) {
    std::vector<Word> contents;
    for (const Operand item : *items) {
      contents.push_back(item.literal());
    }
    return context.constant_list(contents);
  }
  if (items && items->size() <= short_list) {
    const VariableId rebuilt = context.program.add_variable(Storage::list);
    context.emit(MakeList{rebuilt, *items}, known.lengths.high <= context.limits.list_items);
    return rebuilt;
  }
  return context.facts.is_available(known.version) ? known.known.home : context.list_name(list);
}

void copy_list(Context& context, VariableId to, VariableId from) {
  const Operand version = context.value(from);
  const VariableId holder = real_list(context, from);
  if (holder != context.list_name(to)) {
    context.emit(Copy{context.list_name(to), holder});
  }
  context.bind(to, version);
}

void walk(Context& context, const MakeList& make) {
  context.spend(make.items.size() / 4);
  std::vector<Operand> items;
  items.reserve(make.items.size());
  for (const Operand item : make.items) {
    items.push_back(context.word(item));
  }
  const auto length = static_cast<Word>(items.size());
  Parts parts{length};
  parts.insert(parts.end(), items.begin(), items.end());
  bind_list(context, make.to, range_of(context, items), std::move(parts));
  context.emit(MakeList{context.list_name(make.to), std::move(items)}, length <= context.limits.list_items);
}

void walk(Context& context, const Length& length) { context.assign(length.to, List(context, length.list).length); }

void walk(Context& context, const Get& get, bool is_safe) {
  const List list(context, get.list);
  const Operand position = context.word(get.position);
  const Range positions = list.positions_among(context.facts.range(position));
  const auto items = positions.is_empty() ? std::nullopt : list.items(positions);
  if (items && is_better_selected(*items) && (is_safe || check_position(context, list, position))) {
    if (assume_held(context, list, position)) {
      context.assign(get.to, select_item(context, *items, position, positions.low));
    }
    return;
  }
  is_safe = is_safe || list.surely_holds(context.facts, position);
  const Range range = items ? range_of(context, *items) : list.contents;
  context.assign(get.to, read_item(context, get, list, position, range, is_safe));
  assume_held(context, list, position);
}

void walk(Context& context, const Set& set, bool is_safe) {
  const List list(context, set.list);
  const Operand position = context.word(set.position);
  const Operand item = context.word(set.item);
  const Range asked = context.facts.range(position);
  const Range positions = list.positions_among(asked);
  is_safe = is_safe || check_position(context, list, position);
  if (is_safe && positions.is_point() && list.item(positions.low) == item) {
    return;
  }
  context.emit(Set{context.list_name(set.list), position, item}, is_safe && !positions.is_empty());
  if (!assume_held(context, list, position)) {
    return;
  }
  Parts parts = list.parts(list.known.size());
  const bool is_short = parts.size() <= short_list + 1;
  for (Word at = positions.low; at <= positions.high && at < static_cast<Word>(parts.size()) - 1; ++at) {
    auto& old = parts[static_cast<std::size_t>(at) + 1];
    if (positions.is_point()) {
      old = item;
    } else if (old && old != item) {
      old = is_short ? std::optional(context.select(context.compute(Operator::equal, position, at), item, *old))
                     : std::nullopt;
    }
  }
  bind_list(context, set.list, hull(list.contents, context.facts.range(item)), std::move(parts));
}

void walk(Context& context, const Append& append, bool is_safe) {
  const List list(context, append.list);
  const bool is_list = append.items.is_variable() && context.source[append.items.variable()].storage == Storage::list;
  const Operand real = context.real(append.items);
  Parts added{1, real};
  Range contents = is_list ? no_word : context.facts.range(real);
  if (is_list) {
    const List other(context, append.items.variable());
    added = other.parts(other.length);
    contents = other.contents;
    if (other.length == Operand(0)) {
      return;
    }
  }
  const Wide longest = Wide{list.lengths.high} + context.facts.range(*added.front()).high;
  context.emit(Append{context.list_name(append.list), real}, is_safe || longest <= context.limits.list_items);

  // No list that fits in memory has a length that overflows.
  Parts parts = list.parts(context.compute(Operator::add, list.known.size(), *added.front()));
  if (list.length.is_literal() && list.length.literal() < static_cast<Word>(most_items_known)) {
    parts.resize(static_cast<std::size_t>(list.length.literal()) + 1);
    parts.insert(parts.end(), added.begin() + 1, added.end());
  }
  bind_list(context, append.list, hull(list.contents, contents), std::move(parts));
}

void walk(Context& context, const Slice& slice, bool is_safe) {
  const List list(context, slice.list);
  const Operand begin = context.word(slice.begin);
  const Operand end = context.word(slice.end);
  if (begin == Operand(0) && end == list.length) {
    copy_list(context, slice.to, slice.list);
    return;
  }
  const Range begins = context.facts.range(begin);
  const Range ends = context.facts.range(end);
  is_safe = is_safe || (begins.low >= 0 && begins.high <= ends.low && ends.high <= list.lengths.low);
  const VariableId from = slice.to == slice.list ? context.list_name(slice.list) : real_list(context, slice.list);
  context.emit(Slice{context.list_name(slice.to), from, begin, end}, is_safe);
  context.is_reachable = context.facts.assume_within(begin, {0, list.lengths.high}) &&
                         context.facts.assume_within(end, {0, list.lengths.high});
  if (!context.is_reachable) {
    return;
  }
  const Operand length = context.compute(Operator::subtract, end, begin);
  context.is_reachable = context.facts.assume_within(length, at_least(0));
  Parts parts = begin.is_literal() ? list.parts(length, begin.literal(), ends.low) : Parts{length};
  const auto items = list.items({context.facts.range(begin).low, context.facts.range(end).high - 1});
  bind_list(context, slice.to, items ? range_of(context, *items) : list.contents, std::move(parts));
}

}  // namespace drillbook::optimiser

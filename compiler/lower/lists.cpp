// Lists of any item, over the IR's lists of words.
#include "compiler/lower/values.h"

namespace drillbook::lower {
namespace {

/// Where the share of the item at `position` begins.
Operand share_begin(Builder& build, Operand ends, Operand position) {
  const ir::VariableId begin = build.hold(0);
  build.when(build.less(0, position), [&] { build.copy(begin, build.get(ends, build.subtract(position, 1))); });
  return begin;
}

/// Calls `on_word(i, words)` or `on_list(i, ends, shares)` for part i of the item.
template <class OnWord, class OnList>
void for_each_column(const Layout& item, const Value& list, const OnWord& on_word, const OnList& on_list) {
  std::size_t column = 0;
  for (std::size_t i = 0; i < item.size(); ++i) {
    if (item[i] == ir::Storage::word) {
      on_word(i, list.parts[column++]);
    } else {
      on_list(i, list.parts[column], list.parts[column + 1]);
      column += 2;
    }
  }
}

Layout item_layout(const Lowering& l, const Value& list) { return layout_of(l.model, list.type.item()); }

bool has_plain_items(const Lowering& l, const Value& list) { return item_layout(l, list).size() == list.parts.size(); }

void replace_share(Builder& build, Operand ends, Operand shares, Operand position, Operand share) {
  const Operand begin = share_begin(build, ends, position);
  const Operand end = build.get(ends, position);
  const Operand growth = build.subtract(build.length(share), build.subtract(end, begin));
  const Operand later = build.slice(shares, end, build.length(shares));
  build.truncate(shares, begin);
  build.emit(ir::Append{shares.variable(), share});
  build.emit(ir::Append{shares.variable(), later});
  build.count(position, build.subtract(build.length(ends), 1), [&](Operand i, ir::Label /*label*/) {
    build.emit(ir::Set{ends.variable(), i, build.add(build.get(ends, i), growth)});
  });
}

}  // namespace

Operand size_of(Lowering& l, const Value& list) { return l.build.length(list.word()); }

Value item_at(Lowering& l, const Value& list, Operand position) {
  Builder& build = l.build;
  Value item{list.type.item()};
  for_each_column(
      item_layout(l, list), list, [&](std::size_t, Operand words) { item.parts.push_back(build.get(words, position)); },
      [&](std::size_t, Operand ends, Operand shares) {
        const Operand begin = share_begin(build, ends, position);
        item.parts.emplace_back(build.slice(shares, begin, build.get(ends, position)));
      });
  return item;
}

void append_item(Lowering& l, const Value& list, const Value& item) {
  Builder& build = l.build;
  Layout layout;
  for (const Operand part : item.parts) {
    layout.push_back(build.storage_of(part));
  }
  for_each_column(
      layout, list, [&](std::size_t i, Operand words) { build.emit(ir::Append{words.variable(), item.parts[i]}); },
      [&](std::size_t i, Operand ends, Operand shares) {
        build.emit(ir::Append{shares.variable(), item.parts[i]});
        build.emit(ir::Append{ends.variable(), build.length(shares)});
      });
}

void set_item(Lowering& l, const Value& list, Operand position, const Value& item) {
  for_each_column(
      item_layout(l, list), list,
      [&](std::size_t i, Operand words) { l.build.emit(ir::Set{words.variable(), position, item.parts[i]}); },
      [&](std::size_t i, Operand ends, Operand shares) {
        replace_share(l.build, ends, shares, position, item.parts[i]);
      });
}

void truncate(Lowering& l, const Value& list, Operand size) {
  for_each_column(
      item_layout(l, list), list, [&](std::size_t, Operand words) { l.build.truncate(words, size); },
      [&](std::size_t, Operand ends, Operand shares) {
        l.build.truncate(shares, share_begin(l.build, ends, size));
        l.build.truncate(ends, size);
      });
}

void remove_item(Lowering& l, const Value& list, Operand position) {
  const Value before = hold(l, list);
  truncate(l, list, position);
  l.build.count(l.build.add(position, 1), l.build.subtract(size_of(l, before), 1),
                [&](Operand i, ir::Label /*label*/) { append_item(l, list, item_at(l, before, i)); });
}

void append_all(Lowering& l, const Value& list, const Value& more) {
  if (!has_plain_items(l, list)) {
    for_each_item(l, more, [&](const Value& item) { append_item(l, list, item); });
    return;
  }
  for (std::size_t i = 0; i < list.parts.size(); ++i) {
    l.build.emit(ir::Append{list.parts[i].variable(), more.parts[i]});
  }
}

void for_each_item(Lowering& l, const Value& list, const std::function<void(const Value&)>& body) {
  l.build.repeat(size_of(l, list), [&](Operand position) { body(item_at(l, list, position)); });
}

Value range_list(Lowering& l, const Type& item, Operand first, Operand last) {
  Value list = hold(l, zero(l, check::list_of(item)));
  l.build.count(first, last, [&](Operand each, ir::Label /*label*/) { append_item(l, list, word_value(item, each)); });
  return list;
}

}  // namespace drillbook::lower

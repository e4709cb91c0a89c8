// Puts values into words: for narration, for failures and for a query's outcome.
#pragma once

#include <variant>

#include "compiler/lower/values.h"

namespace drillbook::lower {

/// Fixed words, and values to be told between them.
using Phrase = std::vector<std::variant<std::string, Value>>;

/// Emits nothing unless the run is narrated.
void note(Lowering& l, Remark::Kind kind, Span span, const Phrase& phrase = {});
/// A note, whether or not the run is narrated.
void tell(Lowering& l, Remark::Kind kind, Span span, const Phrase& phrase);
/// Each part of the phrase is one argument of the message.
void fail(Lowering& l, const Message& message, const Phrase& arguments = {}, std::vector<Related> related = {});
/// The whole phrase is the message's one argument.
void fail_saying(Lowering& l, const Message& message, const Phrase& phrase, std::vector<Related> related = {});
Phrase phrase_of(Lowering& l, const Node& message);
/// The author's own words for an expression, on one line.
std::string words_at(const Sources& sources, Span span);
std::string words_at(const Lowering& l, Span span);

/// "4 or more", "less than 5" and the like.
Phrase phrase_of_test(ast::Operator op, const Value& value);

/// Counts the declaration's `assume` marks among those that the answer rests on.
void rest_on(Lowering& l, const check::Named& declaration);

// presenting.cpp

enum class Detail : std::uint8_t {
  label,   // A unit is told by its army and name, and a number if it is not the first of that name.
  title,   // As `label`, but a unit is told by its name alone, since a scenario names each.
  name,    // As `title`, but an enum's member is told as the language spells it.
  fields,  // A unit is a record, within which other units are names.
};

Shape shape_of(const check::Model& model, const Type& type, Detail detail);
/// Operands that the shape describes.
std::vector<Operand> present(Lowering& l, const Value& value, Detail detail);
Layout layout_of(const Shape& shape);

}  // namespace drillbook::lower

#include "compiler/lower/remarks.h"

#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"

namespace drillbook::lower {
namespace {

/// Fills in the remark's pieces and shapes, and gives the operands that go with them.
std::vector<Operand> spell(Lowering& l, const Phrase& phrase, Remark& remark) {
  const Unprobed quiet(l);
  std::vector<Operand> operands;
  remark.pieces = {""};
  const Detail detail = l.job == check::Job::Kind::battle ? Detail::title : Detail::label;
  for (const auto& part : phrase) {
    if (const auto* words = std::get_if<std::string>(&part)) {
      remark.pieces.back() += *words;
      continue;
    }
    const auto& value = std::get<Value>(part);
    remark.shapes.push_back(shape_of(l.model, value.type, detail));
    remark.pieces.emplace_back();
    for (const Operand operand : present(l, value, detail)) {
      operands.push_back(operand);
    }
  }
  return operands;
}

}  // namespace

void tell(Lowering& l, Remark::Kind kind, Span span, const Phrase& phrase) {
  Remark remark{kind, span};
  std::vector<Operand> operands = spell(l, phrase, remark);
  l.build.append({ir::Note{std::move(operands)}, l.build.add_site(std::move(remark))});
}

void note(Lowering& l, Remark::Kind kind, Span span, const Phrase& phrase) {
  if (l.narrates) {
    tell(l, kind, span, phrase);
  }
}

void fail(Lowering& l, const Message& message, const Phrase& arguments, std::vector<Related> related) {
  Phrase values;
  for (const auto& argument : arguments) {
    const auto* words = std::get_if<std::string>(&argument);
    values.emplace_back(words != nullptr ? text_value(l, *words) : std::get<Value>(argument));
  }
  Remark remark{Remark::Kind::failure, l.build.span(), {}, {}, &message, std::move(related)};
  std::vector<Operand> operands = spell(l, values, remark);
  remark.pieces.clear();
  l.build.append({ir::Fail{std::move(operands)}, l.build.add_site(std::move(remark))});
}

void fail_saying(Lowering& l, const Message& message, const Phrase& phrase, std::vector<Related> related) {
  Remark remark{Remark::Kind::failure, l.build.span(), {}, {}, &message, std::move(related)};
  std::vector<Operand> operands = spell(l, phrase, remark);
  l.build.append({ir::Fail{std::move(operands)}, l.build.add_site(std::move(remark))});
}

Phrase phrase_of(Lowering& l, const Node& message) {
  Phrase phrase;
  for (const Node& part : message.children) {
    phrase.emplace_back(evaluate(l, part));
  }
  return phrase;
}

std::string words_at(const Lowering& l, Span span) { return words_at(l.sources, span); }

std::string words_at(const Sources& sources, Span span) {
  std::string words;
  for (const char letter : sources.text(span)) {
    const bool is_space = letter == ' ' || letter == '\n' || letter == '\t';
    if (!is_space || !words.ends_with(' ')) {
      words += is_space ? ' ' : letter;
    }
  }
  return words;
}

Phrase phrase_of_test(ast::Operator op, const Value& value) {
  switch (op) {
    case ast::Operator::greater_equal: return {value, " or more"};
    case ast::Operator::less_equal: return {value, " or less"};
    case ast::Operator::greater: return {"more than ", value};
    case ast::Operator::less: return {"less than ", value};
    case ast::Operator::not_equal: return {"anything but ", value};
    default: return {value};
  }
}

void rest_on(Lowering& l, const check::Named& declaration) {
  l.assumptions.insert(declaration.assumptions.begin(), declaration.assumptions.end());
}

}  // namespace drillbook::lower

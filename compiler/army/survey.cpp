#include "compiler/army/survey.h"

namespace drillbook::army {

using check::Does;
using check::Is;
using check::literal;
using check::make_node;
using check::Node;

Survey::Survey(check::Context& context, const Roster& roster) : context_(context), roster_(roster) {
  job_.kind = check::Job::Kind::army_list;
  job_.body.span = roster.heading;
  for (const Entry& entry : roster.entries) {
    const Span span = entry.span;
    Node numbers = with_id(ast::Operator::range,
                           make_node(Does::binary, check::list_of(Is::integer), span, literal(Is::integer, span, 1),
                                     literal(Is::integer, span, entry.count)));
    Node units = make_node(Does::map, check::list_of(entry.creation.type), span, std::move(numbers), entry.creation);
    entry_lists_.push_back(declare(with_id(context.add_local({}, Is::integer), std::move(units)), false));
  }
}

Node Survey::declare(Node value, bool is_mutable) {
  const int local = context_.add_local({}, value.type, is_mutable);
  Node name = with_id(local, make_node(Does::local, value.type, value.span));
  add(with_id(local, make_node(Does::let, {}, name.span, std::move(value))));
  return name;
}

const Survey::Members& Survey::members(int record, std::optional<std::size_t> group) {
  const auto [found, is_new] = members_.try_emplace({record, group});
  Members& members = found->second;
  if (!is_new) {
    return members;
  }
  members.list = declare(make_node(Does::list, check::list_of(context_.model.type_of(record)), roster_.heading), true);
  for (std::size_t i = 0; i < roster_.entries.size(); ++i) {
    const Entry& entry = roster_.entries[i];
    if (entry.creation.type.id == record && group.value_or(entry.group) == entry.group) {
      add(with_id(ast::Change::add, make_node(Does::assign, {}, entry.span, members.list, entry_lists_[i])));
      members.entries.insert(members.entries.end(), entry.count, i);
    }
  }
  return members;
}

Node Survey::about_entry(std::size_t entry, Node statement) const {
  const Node& creation = roster_.entries[entry].creation;
  Node first =
      make_node(Does::index, creation.type, creation.span, entry_lists_[entry], literal(Is::integer, creation.span, 1));
  return make_node(
      Does::block, {}, creation.span,
      with_id(context_.model.records[creation.type.id].self, make_node(Does::let, {}, creation.span, std::move(first))),
      std::move(statement));
}

Node Survey::within(std::optional<std::size_t> group, Node expression) {
  if (expression.is(Does::every)) {
    return members(expression.id, group).list;
  }
  for (Node& child : expression.children) {
    child = within(group, std::move(child));
  }
  return expression;
}

Node Survey::report(std::vector<Node> values, Reader reader) {
  Node statement = make_node(Does::report, {}, roster_.heading);
  statement.children = std::move(values);
  statement.children.push_back(literal(Is::integer, roster_.heading, std::ssize(readers_)));
  readers_.push_back(std::move(reader));
  return statement;
}

void Survey::rest_on(const check::Named& declaration) {
  job_.assumptions.insert(job_.assumptions.end(), declaration.assumptions.begin(), declaration.assumptions.end());
}

void Survey::receive(Facts facts) const {
  const Reader& reader = readers_[facts.back().number.get_num().get_ui()];
  facts.pop_back();
  reader(facts);
}

Node branch(Node condition, Node then, Node otherwise) {
  const Span span = condition.span;
  return make_node(Does::branch, {}, span, std::move(condition), std::move(then), std::move(otherwise));
}

std::string joined_text(const Survey::Facts& facts) {
  std::string text;
  for (const Datum& fact : facts) {
    text += to_text(fact);
  }
  return text;
}

}  // namespace drillbook::army

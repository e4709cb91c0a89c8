// What follows a dot, sorted by what stands before it.
#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "compiler/check/narrowing.h"
#include "compiler/check/statements.h"

namespace drillbook::check {
namespace {

Node roll_part(const Node& roll, RollPart part, Span span) {
  return with_id(part, make_node(Does::part, type_of_part(roll.type, part), span, roll));
}

Node check_roll_part(Scope& scope, Node roll, const MethodCall& call) {
  static const std::vector<std::string> parts{"natural", "score", "successes", "size", "bonus", "needed", "failures"};
  const auto position = std::find(parts.begin(), parts.end(), call.name.text);
  if (position == parts.end()) {
    refuse_method(scope, roll, call.name, parts);
  }
  call.take();
  if (call.name.text != "failures") {
    return roll_part(roll, static_cast<RollPart>(position - parts.begin()), call.span);
  }
  return with_value(scope, std::move(roll), [&](const Node& once) {
    return combine(scope, ast::Operator::subtract, roll_part(once, RollPart::size, call.span),
                   roll_part(once, RollPart::successes, call.span), call.span);
  });
}

Node check_otherwise(Scope& scope, Node optional, const MethodCall& call) {
  Node fallback = check_value(scope, call.take({"value"}, 1)[0], optional.type.item());
  const Type type = common_type(optional.type.item(), fallback.type).value_or(optional.type.item());
  return with_value(scope, std::move(optional), [&](const Node& once) {
    return make_node(Does::choose_if, type, call.span, make_node(Does::is_none, Is::truth, call.span, once),
                     coerce(scope, std::move(fallback), type),
                     coerce(scope, make_node(Does::unwrap, once.type.item(), call.span, once), type));
  });
}

Node title_of_member(Scope& scope, Node member, Span span) {
  Node titles = make_node(Does::list, list_of(Is::text), span);
  for (const Named& each : scope.model.enums[member.type.id].members) {
    titles.children.push_back(scope.context.text(each.title, span));
  }
  Node rank = make_node(Does::convert, Is::integer, span, std::move(member));
  return make_node(Does::index, Is::text, span, std::move(titles),
                   combine(scope, ast::Operator::add, std::move(rank), literal(Is::integer, span, 1), span));
}

}  // namespace

Node check_method(Scope& scope, Node object, const MethodCall& call) {
  if (call.name.text == "otherwise") {
    object = widened(std::move(object));
    if (object.type.is(Is::optional)) {
      return check_otherwise(scope, std::move(object), call);
    }
  }
  if (call.name.text == "name" && object.type.is(Is::choice)) {
    call.take();
    return title_of_member(scope, std::move(object), call.span);
  }
  switch (object.type.kind) {
    case Is::list: return check_list_method(scope, std::move(object), call);
    case Is::pool: return check_pool_method(scope, std::move(object), call);
    case Is::roll: return check_roll_part(scope, std::move(object), call);
    case Is::record:
    case Is::unit: {
      const int field = resolve_field(scope.context, object.type.id, call.name);
      call.take();
      return read_field(scope, field, std::move(object), call.span);
    }
    default:
      ask_to_keep_dice(scope, object);
      refuse_type(scope, object, "something with a ." + call.name.text, object.type.present());
  }
}

std::pair<int, Node> check_per_item(Scope& scope, const MethodCall& call, const Type& item, const Type& wanted) {
  if (call.arguments.size() != 1) {
    refuse(messages::needs_one_test, call.span, {call.name.text});
  }
  const ast::Argument& argument = call.arguments.front();
  const InnerNames inner(scope);
  const int local =
      scope.declare(argument.label.empty() ? ast::Name{"it", argument.value->span} : argument.label, item);
  return {local, wanted.is(Is::nothing) ? check_value(scope, argument.value) : check_as(scope, argument.value, wanted)};
}

void refuse_method(const Scope& scope, const Node& object, const ast::Name& name,
                   const std::vector<std::string>& known) {
  refuse(make_diagnostic(messages::unknown_method, name.span,
                         {name.text, scope.model.describe(object.type), listed(known)})
             .suggest(name.text, known));
}

}  // namespace drillbook::check

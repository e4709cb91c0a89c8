// Checks expressions. A `hint` is the type that is hoped for: it tells which enum a bare member belongs to.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/check/scope.h"

namespace drillbook::check {

using Arguments = std::vector<ast::Argument>;

// expressions.cpp

Node check_expression(Scope& scope, const ast::Expr& expression, const Type& hint = {});
/// An expression that must give something, with its dice added up.
Node check_value(Scope& scope, const ast::Expr& expression, const Type& hint = {});
Node check_as(Scope& scope, const ast::Expr& expression, const Type& type);
/// A unit of any type.
Node check_as_unit(Scope& scope, const ast::Expr& expression);
/// As `check_as`, but if an int is wanted that will be rounded, a ratio stays a ratio.
Node check_roundable(Scope& scope, const ast::Expr& expression, const Type& type, bool is_rounded);
/// A condition without dice or changes, if there is one. What it proves stays known in the scope.
std::optional<Node> check_pure_condition(Scope& scope, const ast::Expr& expression, const std::string& place);
Node check_message(Scope& scope, const ast::Template& message, Span span);
Node coerce(const Scope& scope, Node node, const Type& type);
/// Refuses a value that is not what the place wants, with the likely fix.
[[noreturn]] void refuse_type(const Scope& scope, const Node& node, const std::string& wanted, const Type& near = {});
/// Works the value out once, and lets the body read it any number of times.
Node with_value(Scope& scope, Node value, const std::function<Node(const Node&)>& body);

// names.cpp

Node check_reference(Scope& scope, const ast::Name& name, const Type& hint);
Node check_member(Scope& scope, const ast::Member& member, Span span);
/// `owner` is the unit or record, or nothing for a field of the game.
Node read_field(Scope& scope, int field, std::optional<Node> owner, Span span);
/// The declaration that a name or `army.unit` stands for, if no local or field hides it.
const Symbol* find_declared(const Scope& scope, const ast::Expr& expression);
int resolve_field(const Context& context, int record, const ast::Name& name);

// operators.cpp

Node check_binary(Scope& scope, const ast::Binary& binary, Span span, const Type& hint);
Node combine(Scope& scope, ast::Operator op, Node left, Node right, Span span);
Node invert(Node truth);
Node test_for_rule(Scope& scope, Node unit, const ast::Name& rule_or_category, Span span);
/// Whether the unit comes from that row. A bare id means that id in any army.
Node test_for_row(Scope& scope, Node unit, const ast::Name& row, Span span);

// calls.cpp

Node check_call(Scope& scope, const ast::Call& call, Span span, const Type& hint);
Node call_routine(Scope& scope, int routine, const Arguments& arguments, Span span);
/// For each argument, the position of its parameter.
std::vector<int> match_arguments(const Arguments& arguments, const std::vector<std::string>& parameters,
                                 const std::vector<bool>& is_required, const std::string& callee, Span span);
/// The arguments of something built in, by position. Null for one that may be left out and was.
std::vector<ast::Expr> take_arguments(const Arguments& arguments, const std::vector<std::string>& parameters,
                                      std::size_t required, const std::string& callee, Span span);

// builtins.cpp

std::optional<Node> call_builtin(Scope& scope, const std::string& name, const Arguments& arguments, Span span,
                                 const Type& hint);
std::vector<std::string> builtin_names();

// natives.cpp

Node check_native(Scope& scope, const Arguments& arguments, Span span);

// creation.cpp

/// A record, or a fresh unit from a row (or from no row: no_id).
Node check_creation(Scope& scope, int record, int row, const Arguments& arguments, Span span);
/// A rule for a carrier of this type, with its parameters.
Node check_carry(Scope& scope, const ast::Expr& rule, int record);
int resolve_rule_for(const Context& context, const ast::Name& rule, int record);
void require_fields(const Context& context, int record, const std::vector<Node>& entries, const ast::Name& who);

// methods.cpp, list_methods.cpp and pool_methods.cpp

struct MethodCall {
  const ast::Name& name;
  const Arguments& arguments;
  Span span;

  std::vector<ast::Expr> take(const std::vector<std::string>& parameters = {}, std::size_t required = 0) const {
    return take_arguments(arguments, parameters, required, "." + name.text, span);
  }
};

Node check_method(Scope& scope, Node object, const MethodCall& call);
Node check_list_method(Scope& scope, Node list, const MethodCall& call);
Node check_pool_method(Scope& scope, Node pool, const MethodCall& call);
Node check_dice(Scope& scope, const ast::Dice& dice, Span span);
/// The sides of a die as written, and the type of its faces.
std::pair<Node, Type> check_die(Scope& scope, const ast::Expr& sides);
/// The one argument of `.count`, `.map` and the like, which sees each item as `it`. Gives that local too.
std::pair<int, Node> check_per_item(Scope& scope, const MethodCall& call, const Type& item, const Type& wanted);
[[noreturn]] void refuse_method(const Scope& scope, const Node& object, const ast::Name& name,
                                const std::vector<std::string>& known);

}  // namespace drillbook::check

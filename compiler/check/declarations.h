// The checker's passes over a ruleset's declarations, in the order in which they run.
#pragma once

#include "compiler/check/scope.h"

namespace drillbook::check {

/// Calls `visit(node, declaration)` for each declaration of one kind.
template <class Kind, class Visit>
void for_each_declared(const Context& context, const Visit& visit) {
  for (const link::Declaration& declaration : context.ruleset.declarations) {
    if (const auto* node = std::get_if<Kind>(&declaration.syntax.node)) {
      visit(*node, declaration);
    }
  }
}

/// Calls `visit(node, id)` for each one that is not broken. A refusal is reported, and does not stop the rest.
template <class Kind, class Visit>
void check_each(Context& context, const Visit& visit) {
  for_each_declared<Kind>(context, [&](const Kind& node, const link::Declaration& declaration) {
    context.attempt([&] {
      context.find(declaration.syntax.name.text);
      visit(node, context.declared_ids.at(&declaration));
    });
  });
}

/// As `check_each`, but a refusal also marks the name as broken.
template <class Kind, class Visit>
void declare_or_break(Context& context, const Visit& visit) {
  for_each_declared<Kind>(context, [&](const Kind& node, const link::Declaration& declaration) {
    const std::string& name = declaration.syntax.name.text;
    if (!context.attempt([&] { visit(node, context.declared_ids.at(&declaration)); }) && !name.empty()) {
      context.symbols[name] = {};
    }
  });
}

enum class Dice : bool { refused, allowed };

// declarations.cpp

/// Gives every name its place in the model, and works out enums, periods, measures and dice.
void declare_names(Context& context);
Type resolve_type(const Context& context, const ast::Type& type, Dice dice = Dice::refused);
void require_distinct(const std::vector<ast::Name>& names);
void require_roundable(const Context& context, const ast::Layering& layering, const Type& type, Span span);

// fields.cpp

/// The fields of types, of rules and of the game.
void declare_fields(Context& context);
void check_defaults(Context& context);

// routines.cpp

void declare_routines(Context& context);
void check_routines(Context& context);
/// A value that the checker makes itself, which sees these locals.
int add_value(Context& context, Named name, const std::vector<int>& parameters, Type result);
Node body_returning(Node value);
/// The scope of a routine's body, or of an effect on it.
Scope scope_within(Context& context, const Routine& routine);

// rolls.cpp and decisions.cpp

void check_roll(Context& context, const ast::Roll& syntax, int routine);
void check_decision(Context& context, const ast::Decision& syntax, int routine);

// tables.cpp

void check_table(Context& context, const ast::Table& syntax, int routine);

// units.cpp

void check_units(Context& context);

// rules.cpp

void check_categories(Context& context);
void check_rules(Context& context);

// limits.cpp

void check_limits(Context& context);

}  // namespace drillbook::check

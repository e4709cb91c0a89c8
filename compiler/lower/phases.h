// The parts of lowering, which call each other as the model's nodes do.
#pragma once

#include "compiler/lower/values.h"
#include "runtime/ir/dice.h"

namespace drillbook::lower {

// expressions.cpp

Value evaluate(Lowering& l, const Node& node);
Operand evaluate_word(Lowering& l, const Node& node);
/// As `evaluate`, but a var is not copied. For use at once, before anything can change it.
Value peek(Lowering& l, const Node& node);
/// A position from 0, after refusing one outside the list.
Operand checked_position(Lowering& l, const Value& list, Operand position_from_one);

/// The item of an optional that was tested, after making sure that it is still there.
Value checked_payload(Lowering& l, const Value& optional);

// list_expressions.cpp

Value evaluate_list_method(Lowering& l, const Node& node);
Value make_list(Lowering& l, const Node& node);

// statements.cpp

void run(Lowering& l, const Node& statement);
/// Runs a body in which `return` gives its value to `result`.
void run_body(Lowering& l, const Node& body, const Value& result);

// places.cpp

void run_assignment(Lowering& l, const Node& assignment);
/// `.add`, `.remove` and `.draw`.
Value change_list(Lowering& l, const Node& node);

// functions.cpp

using Body = std::function<Value(const std::vector<Value>& parameters)>;

/// A function of its own, apart from the one being written.
Function define(Lowering& l, const std::string& name, const std::vector<Type>& parameters, const Body& body);
Value call(Lowering& l, const Function& function, const std::vector<Value>& arguments);
/// Calls the function of this kind and id, defining it if this is its first use.
Value call_shared(Lowering& l, FunctionKind kind, int id, const std::string& name, const std::vector<Value>& arguments,
                  const Body& body);
/// Forgets, at its end, the units that the body makes, unless one of them may have been kept.
void forgetting_units(Lowering& l, const Emit& body);
/// Notes that a place of this age now holds the value.
void note_holder(Lowering& l, const Type& type, int age);

// routines.cpp

Value evaluate_call(Lowering& l, const Node& call);
Value call_routine(Lowering& l, int routine, const std::vector<Value>& arguments);

// modifiers.cpp, tables.cpp, rolls.cpp and decisions.cpp. The routine's parameters are bound.

Value apply_modifiers(Lowering& l, const check::Routine& routine, const std::function<Value()>& base);
/// What the body gives, which may be a ratio that is yet to be rounded.
Type base_type(const check::Routine& routine);
bool has_modifiers_in_play(const Lowering& l, const check::Routine& routine);
Value look_up(Lowering& l, const check::Routine& table, const std::vector<Value>& keys);
Value make_roll(Lowering& l, const check::Routine& routine, const std::vector<Value>& arguments);
Value decide(Lowering& l, const check::Routine& routine);

// fields.cpp. `owner` is a unit, or is ignored for a field of the game.

/// False for a rule that no unit of this job can carry.
bool is_in_play(const Lowering& l, int rule);
const Value& column_of(Lowering& l, int field);
Value load_field(Lowering& l, int field, Operand owner);
void store_field(Lowering& l, int field, Operand owner, const Value& value);
/// A stat or a rule's parameter before modifiers. The owner may be a record.
Value read_printed(Lowering& l, int field, const Value& owner);
/// As a user would read it: a stat with its modifiers.
Value read_field(Lowering& l, int field, const Value& owner);
Value default_of(Lowering& l, int field, const Value& owner);
Operand unit_count(Lowering& l, int record);
void start_game(Lowering& l);
void end_period(Lowering& l, int period);

// creation.cpp

Value create(Lowering& l, const Node& creation);
void forget_units(Lowering& l, int record, Operand kept);
void run_gain(Lowering& l, const Node& gain);
void take_rule_away(Lowering& l, int rule, Operand unit);
Operand can_take(Lowering& l, int rule, const Value& unit);

// guards.cpp

/// A new variable: whether the unit itself was given the rule, for good or for a period, and not by another rule.
Operand was_given(Lowering& l, const check::Rule& rule, const Value& unit);
Operand has_rule(Lowering& l, int rule, const Value& unit);
/// The player who decides: the value itself, or its `player`, or else the game's `active_player`.
Operand chooser_of(Lowering& l, const Value& owner);
/// How many times, at most, the effect can apply.
std::size_t occasions_of(const check::Guard& guard);

struct GuardOptions {
  bool only_asks = false;  // Whether the effect could apply: no player is asked, and no use is spent.
  bool ignores_when = false;
  std::function<Operand()> also;  // One more condition, tested before the player is asked.
};
/// Runs the body, with `self` bound, for each occasion on which the effect applies.
void under_guard(Lowering& l, const check::Guard& guard, const std::function<void(std::size_t occasion)>& body,
                 const GuardOptions& options = {});

// pools.cpp

Value evaluate_pool(Lowering& l, const Node& node);
Operand sum_of_pool(Lowering& l, const Value& pool);
ir::Die custom_die(Lowering& l, int die);
Value roll_dice(Lowering& l, const Type& face, Operand count, Operand die);
Value step_pool(Lowering& l, const Value& pool, ir::Step step);
Operand total_of(Lowering& l, const Value& pool, ir::Scoring scoring);
using ir::every_face;
/// The faces that stand in this relation to the value.
ir::Scoring faces_passing(Lowering& l, ast::Operator op, const Value& value);

// examples.cpp

Value evaluate_mean(Lowering& l, const Node& mean);
void run_expectation(Lowering& l, const Node& condition);

// refusals.cpp. These emit nothing unless the job has an `expect refusal`.

void prepare_refusals(Lowering& l, const Node& job);
/// Runs a function's body, which a caught refusal may cut short.
void until_refused(Lowering& l, const Emit& body);
/// Goes just before the failure that would tell this message.
void catch_refusal(Lowering& l, const Node& message);
/// Goes after each call.
void pass_refusal_on(Lowering& l);
void expect_refusal(Lowering& l, const Node& statement);

}  // namespace drillbook::lower

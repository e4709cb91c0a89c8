// A file as its author wrote it. docs/language.md gives the syntax of each node.
// Trees are immutable and shared, so a variant copies a declaration cheaply. An absent part is null or empty.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler/source/sources.h"

namespace drillbook::ast {

/// A word, a dotted pair such as `union.cavalry`, a quoted title or a table cell, with its place.
struct Name {
  std::string text;
  Span span;

  bool empty() const { return text.empty(); }
};

// ---- Expressions

struct Expression;
using Expr = std::shared_ptr<const Expression>;

enum class Operator : std::uint8_t {
  either,
  both,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  has,
  in,
  is,
  range,
  add,
  subtract,
  multiply,
  divide,
  modulo,
};

/// `3`, `1.5`, `28%`, `40cm`: in lowest terms.
struct Number {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
  bool is_ratio = false;  // Written with a point or a per cent sign.
  std::string measure;
};
struct Truth {
  bool value;
};
struct None {};
struct Text {
  std::string value;
};
struct Reference {
  std::string name;
};
/// `d6`, `3d6`, `(n)d(sides)`, `d(average)`. A lone die has no count.
struct Dice {
  Expr count;
  Expr sides;
};
struct List {
  std::vector<Expr> items;
};
struct Negate {
  Expr operand;
};
struct Not {
  Expr operand;
};
struct Binary {
  Operator op;
  Expr left;
  Expr right;
};
/// `>= 4`: a comparison that lacks its left side. Stands only as an argument, or after `needing`.
struct Test {
  Operator op;
  Expr right;
};
struct Conditional {
  Expr condition;
  Expr then;
  Expr otherwise;
};
struct Member {
  Expr object;
  Name name;
};
struct Index {
  Expr list;
  Expr position;
};
struct Argument {
  Name label;
  Expr value;
};
struct Call {
  Expr callee;
  std::vector<Argument> arguments;
};

struct Expression {
  std::variant<Number, Truth, None, Text, Reference, Dice, List, Negate, Not, Binary, Test, Conditional, Member, Index,
               Call>
      node;
  Span span;
};

/// The message of a `say` or `require`: Text, and the expressions that stood in braces, in order.
using Template = std::vector<Expr>;

// ---- Types

struct Type {
  Name name;                         // Empty for a list. Its span covers the whole type.
  std::shared_ptr<const Type> item;  // Set for `[T]`.
  bool optional = false;
};

enum class Rounding : std::uint8_t { none, up, down, nearest };

/// `rounded up` and `multiplied first`, after the type of a value or field.
struct Layering {
  Rounding rounding = Rounding::none;
  bool multiplied_first = false;
};

struct Parameter {
  Name name;
  Type type;
  Expr fallback;
};

struct Field {
  Name name;
  bool is_state = false;
  Type type;
  Layering layering;
  Expr fallback;
  Name resets_each;
};

// ---- Statements

struct Statement;
using Block = std::vector<Statement>;

/// `=`, `+=`, `-=` and `*=` serve assignments too; the rest serve only modifiers.
enum class Change : std::uint8_t { set, add, subtract, multiply, at_least, at_most, finally };

struct Let {
  Name name;
  bool is_var = false;
  std::optional<Type> type;
  Expr value;
};
struct Assign {
  Expr target;
  Change change;
  Expr value;
};
struct If {
  Expr condition;
  Block then;
  Block otherwise;
};
struct While {
  Expr condition;
  Block body;
};
struct For {
  Name name;
  Expr list;
  Expr where;
  Block body;
};
struct Break {};
struct Return {
  Expr value;
};
struct Require {
  Expr condition;
  Template message;
};
struct Say {
  Template message;
};
/// An expression on a line of its own. The checker accepts only calls.
struct Evaluate {
  Expr expression;
};
/// `unit gains rule lasting the turn`. The rule is a Reference, or a Call that gives its parameters.
struct Gain {
  Expr unit;
  Expr rule;
  Name lasting;
};
struct Lose {
  Expr unit;
  Name rule;
};
struct EndPeriod {
  Name period;
};
struct ScriptDice {
  std::vector<Expr> faces;
};
struct Expect {
  Expr condition;                      // Or else the step that is to be refused.
  std::optional<std::string> refusal;  // For `expect refusal`: words that its message must hold, if any.
};

struct Statement {
  std::variant<Let, Assign, If, While, For, Break, Return, Require, Say, Evaluate, Gain, Lose, EndPeriod, ScriptDice,
               Expect>
      node;
  Span span;
};

// ---- What rules do

struct Effect;

/// `to_hit -= 1`, `self.attacks += 1`, `Unit.range at most 30cm`, `attack_roll.dice += 1`.
struct Modifier {
  Name owner;  // What stands before the dot, if anything.
  Name target;
  Change change;
  Expr value;
  std::vector<Name> overrides;
};

/// With `lasting`, the braces hold `effects`; without, they hold `body`.
struct Trigger {
  bool is_after = false;
  Name procedure;
  Name lasting;
  Block body;
  std::vector<Effect> effects;
};

struct Reroll {
  enum class Which : std::uint8_t { all, failures, successes };
  Which which = Which::all;
  Name roll;
  Expr up_to;
  bool again = false;
  Expr where;
  Block body;
};

/// `gains other_rule`. The rule is a Reference or a Call.
struct Grant {
  Expr rule;
};

struct Effect {
  std::variant<Modifier, Trigger, Reroll, Grant> action;
  std::vector<Name> roles;  // `as attacker or defender:`
  bool for_anyone = false;
  Name once_per;
  bool is_optional = false;  // `may`
  Expr chooser;              // `by`
  Expr when;
  Expr prefer_when;
  Span span;
  int layer = 0;  // Set by the linker.
};

// ---- Tables

/// Pipe rows, or a CSV file that the linker reads in. The first row is the header. Cells are trimmed.
struct Grid {
  std::vector<std::vector<Name>> rows;
  Name file;                   // `from "units.csv"`
  bool decimal_comma = false;  // Numbers may be written 1,5.
  int layer = 0;               // Set by the linker.
};

// ---- Declarations

struct EnumMember {
  Name name;
  Name title;
};
struct Enum {
  std::vector<EnumMember> members;
};
struct Record {
  std::vector<Field> fields;
};
struct Measure {
  Expr length;
};
struct Die {
  Expr faces;
};
struct Period {
  std::vector<Name> contains;
};
/// `state turn: int = 1`, outside any type or rule.
struct State {
  Field field;
};
struct Army {};

/// A `value`, `procedure` or `fight`. `= expression` is held as a body of one Return.
struct Routine {
  bool is_value = false;
  std::vector<Parameter> parameters;
  std::optional<Type> result;
  Layering layering;
  Block body;
  bool is_fight = false;
};

struct Roll {
  std::vector<Parameter> parameters;
  Expr dice;
  Layering layering;
  Expr needing;  // May be a Test.
  Expr scoring;
};

struct Preference {
  enum class Kind : std::uint8_t { when, lowest, highest };
  Kind kind;
  Expr value;
};

/// `choose whether` has no candidate and no list.
struct Decision {
  std::vector<Parameter> parameters;
  Expr chooser;
  Name candidate;
  Expr from;
  Expr where;
  std::vector<Preference> preferences;
};

struct Table {
  std::vector<Parameter> keys;
  Type result;
  Grid grid;
  std::vector<Grid> amendments;  // Set by the linker, bases first.
};

/// Has no name of its own. The linker turns each row into a unit.
struct Units {
  Name type;
  std::vector<Name> armies;
  Grid grid;
};

struct Condition {
  Expr test;
  Template message;
};

/// A `rule`, `option`, `profile` or `modifier`. One without a carrier is always in force. A `before` or `after` at
/// the top of a file is such a rule with no name.
struct Rule {
  enum class Kind : std::uint8_t { rule, option, profile, modifier };
  Kind kind = Kind::rule;
  std::vector<Parameter> parameters;
  Name carrier;
  Name category;
  Expr costs;
  std::vector<Condition> only_if;
  std::string text;
  std::vector<Field> state;
  std::vector<Effect> effects;
};

struct Category {
  Name carrier;
  Expr most_per_unit;
  Expr each_most_per_army;
};

/// `Unit with elite where it.size > 3`. The subject is a type or a unit.
struct Selection {
  Name subject;
  Name with;
  Expr where;
};

/// Holds either a quota or a `requirement`.
struct Limit {
  enum class Bound : std::uint8_t { at_most, at_least, exactly };
  std::vector<Name> armies;
  Name in_each;
  Bound bound = Bound::at_most;
  Expr amount;
  bool counts_points = false;  // `at most 500 points of Unit`
  Selection counted;
  Expr per;
  std::optional<Selection> per_selection;  // Absent in `per 1000 points`.
  Condition requirement;
  Expr when;
};

struct Question {
  Expr query;
};
struct Example {
  Block body;
};

// ---- Changes that a variant makes

struct Setting {
  Name field;
  Expr value;
};

/// `amend militia { ... }`, `amend Unit { range: 40cm }` (a type's defaults), or `amend every Unit where ... { ... }`.
struct AmendUnit {
  bool every = false;
  Expr where;
  std::vector<Setting> settings;
  std::vector<Expr> gains;
  std::vector<Name> loses;
  Name profile;  // `amend cavalry as dismounted`
};
struct AmendRecord {
  std::vector<Field> added;
  std::vector<Field> replaced;
};
struct AmendEnum {
  struct Addition {
    EnumMember member;
    Name before;
    Name after;
  };
  std::vector<Addition> added;
};
struct AmendTable {
  Grid grid;
};
struct AmendRule {
  Rule added;                    // Its cost and text replace the rule's; the rest joins it.
  std::vector<Effect> replaced;  // Each takes the place of the rule's effects on the same target.
  std::vector<Name> removed;     // Targets: `to_hit`, `self.attacks`, `after shoot`, `only if`.
};
struct AmendDecision {
  std::vector<Preference> preferences;
};
struct Remove {
  std::string kind;  // The keyword after `remove`, if any. A question or example is named by its title.
};
/// A declaration with a syntax error, kept so that uses of its name raise no further errors.
struct Broken {
  std::string keyword;  // The word that it began with. Empty for an enum's member or a unit.
};

struct Import {
  bool is_path = false;  // Quoted, as against a name in stdlib/.
};

struct Header {
  std::string version;
  Name extends;
  bool extends_path = false;
};

struct Declaration {
  std::variant<Broken, Header, Import, Enum, Record, Measure, Die, Period, State, Army, Routine, Roll, Decision, Table,
               Units, Rule, Category, Limit, Question, Example, AmendUnit, AmendRecord, AmendEnum, AmendTable,
               AmendRule, AmendDecision, Remove>
      node;
  Name name;  // For a question or example, its title.
  Name title;
  bool replaces = false;
  std::vector<Name> assumptions;  // The reasons of the `assume` lines above it.
  Span span;
};

struct File {
  std::vector<Declaration> declarations;
  bool is_cut_short = false;  // It had so many mistakes that the rest was not read.
};

}  // namespace drillbook::ast

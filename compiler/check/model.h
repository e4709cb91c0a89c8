// A checked ruleset: all that lowering needs, and no syntax.
//
// Two ideas keep it small. Whatever is remembered, by a unit, a rule or the game, is a Field, be it declared or kept
// for bookkeeping. Whatever rules can reach is a Routine, which holds the effects that aim at it.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/node.h"
#include "compiler/check/texts.h"

namespace drillbook::check {

/// Distances are held in hundredths of a millimetre, so that both centimetres and inches are whole numbers.
inline constexpr std::int64_t centimetre = 1000;

struct Named {
  std::string name;
  std::string title;  // As written, or else the name with spaces for underscores.
  Span span;
  std::vector<int> assumptions;
};

struct Assumed {
  std::string name;
  ast::Name reason;
};

struct Local {
  std::string name;
  Type type;
  Span span;
  bool is_mutable = false;
};

struct Enumeration : Named {
  std::vector<Named> members;

  std::vector<std::string> member_names() const;
};

struct Measure : Named {
  Node length;
};

struct CustomDie : Named {
  Type face;
  std::vector<std::int64_t> faces;
};

struct Period : Named {
  std::vector<int> contains;  // However indirectly, and itself too.
};

struct Field : Named {
  Type type;
  int record = no_id;  // no_id: it belongs to the game.
  int rule = no_id;    // Kept only where that rule is in play.
  bool is_state = false;
  bool is_hidden = false;
  bool has_default = false;
  bool default_reads_self = false;
  std::optional<Node> initial;  // Where absent, it starts as zero, false, none or empty.
  int resets_each = no_id;
  int stat = no_id;               // The routine that modifiers of it aim at.
  std::map<int, int> in_profile;  // By profile: the optional field that holds its other value.
  int vertex = no_id;

  /// A unit keeps such a stat as an optional, and follows the default while that is none.
  bool follows_default() const { return !is_state && default_reads_self; }
};

/// One `amend every`, or one setting that a variant gives a single unit.
struct Amendment : Named {
  std::optional<Node> where;
  std::vector<Node> changes;  // Settings, carries, and a `lose` for each rule that goes.
  int layer = 0;
  bool is_relative = false;  // It reads the single unit as the bases of its layer leave it,
  int profile = no_id;       // and in this profile.
};

struct Record : Named {
  bool is_unit = false;
  std::vector<int> fields;      // Those that are declared, in order.
  std::vector<int> all_fields;  // With bookkeeping and the fields of rules, each after those that its default reads.
  int self = no_id;             // The local that every `self` of this type is.
  int it = no_id;               // The parameter of its stats.
  int name_field = no_id;       // These three only for units.
  int row_field = no_id;
  int army_field = no_id;  // Holds the name of its army.
  std::vector<Amendment> amendments;
  int vertex = no_id;
};

/// A row of a `units` table.
struct Unit : Named {
  std::string id;
  int army = no_id;
  int record = no_id;
  std::vector<Node> entries;          // Settings and carries.
  std::vector<Amendment> amendments;  // The settings that variants gave, bases first. The last for a field is an entry.
  std::vector<Node> printed_cells;    // Kept, as are outdated amendments, only if an amendment is relative.
};

/// When an effect applies.
struct Guard {
  int rule = no_id;
  int self = no_id;        // The local for the carrier, if there is one.
  std::vector<int> roles;  // The effect applies once for each of these parameters that is a carrier.
  bool for_anyone = false;
  int needs_field = no_id;  // True while a `lasting` effect lasts, or once an option is bought.
  int used_field = no_id;   // Set by each use of a `once per`.
  bool is_optional = false;
  std::optional<Node> chooser;  // Where absent, the carrier chooses.
  std::optional<Node> when;
  std::optional<Node> prefer_when;
  Span span;
  int layer = 0;
};

struct Modifier {
  Guard guard;
  ast::Change change;
  Node value;
  std::vector<int> overrides;
};

struct Trigger {
  Guard guard;
  bool is_after = false;
  bool changes_result = false;
  Node body;
};

struct Reroll {
  Guard guard;
  std::optional<Node> up_to;
  bool again = false;
  Node test;  // Of one die.
  Node body;
};

struct Grant {
  Guard guard;
  Node carry;
};

struct Condition {
  Node test;
  Node message;
};

struct Rule : Named {
  ast::Rule::Kind kind = ast::Rule::Kind::rule;
  int record = no_id;
  int category = no_id;
  bool can_be_bought = false;
  std::vector<int> parameters;
  std::vector<int> fields;  // The parameters and the declared state.
  int carried_field = no_id;
  int bought_field = no_id;
  int available_field = no_id;     // Whether the unit has a row for this profile.
  std::map<int, int> lent_fields;  // By period: gained until that ends.
  std::vector<Grant> grants;       // The ways in which other rules give this one.
  std::vector<Condition> conditions;
  int vertex = no_id;
  int conditions_vertex = no_id;
};

struct Category : Named {
  int record = no_id;
  std::optional<std::int64_t> most_per_unit;
  std::optional<std::int64_t> each_most_per_army;
};

/// Each key is cut into segments within which no row begins or ends.
struct Table {
  struct Axis {
    std::int64_t scale = 0;  // For ratios and distances x counts as floor(x * scale) + ceiling(x * scale).
    std::vector<std::int64_t> starts;
  };
  std::vector<Axis> axes;
  std::vector<std::int64_t> result_at;  // By segments, the last key's changing fastest. -1 where there is no row.
  std::vector<Node> results;
};

struct Roll {
  Node die;
  std::vector<std::int64_t> faces;  // Each once, in ascending order.
  std::optional<ast::Operator> needing;
  bool has_scoring = false;
  int dice = no_id;  // Its parts, which are routines. A roll may lack `needed` and `bonus`.
  int needed = no_id;
  int bonus = no_id;
  int succeeds = no_id;
  int score = no_id;
  int natural_local = no_id;  // What a test of one die sees.
  int modified_local = no_id;
  int needed_local = no_id;
  int succeeded_local = no_id;
  std::vector<Reroll> rerolls;
};

struct Decision {
  struct Preference {
    Node key;
    bool lowest = false;
  };
  std::optional<Node> chooser;
  int candidate = no_id;  // no_id for `choose whether`.
  Node from;
  std::optional<Node> where;
  std::vector<Preference> preferences;
};

struct Parameter {
  int local = no_id;
  bool has_default = false;
  std::optional<Node> fallback;
};

struct Routine : Named {
  enum class Kind : std::uint8_t { value, stat, table, procedure, roll, decision };
  Kind kind = Kind::value;
  std::vector<Parameter> parameters;
  Type result;
  bool body_gives_ratio = false;  // The result is an int only once it is rounded.
  ast::Layering layering;
  Node body;
  int field = no_id;  // For a stat.
  int result_local = no_id;
  std::optional<Table> table;
  std::optional<Roll> roll;
  std::optional<Decision> decision;
  std::vector<Modifier> modifiers;
  std::vector<Trigger> triggers;
  int vertex = no_id;
};

struct Selection {
  int record = no_id;
  Node test;  // Of the record's `it`.
};

struct Limit : Named {
  std::vector<int> armies;
  std::string in_each;
  ast::Limit::Bound bound = ast::Limit::Bound::at_most;
  Node amount;
  bool counts_points = false;
  Selection counted;
  std::optional<Node> per;
  std::optional<Selection> per_selection;
  std::optional<Condition> requirement;
  std::optional<Node> when;
};

/// Something to run.
struct Job : Named {
  enum class Kind : std::uint8_t { query, example, army_list, battle };
  Node body;
  Kind kind = Kind::query;
  int imagine = no_id;  // Of a battle: the routine that begins an imagined game. The body must reach it.
};

struct Model {
  Texts texts;
  std::vector<Assumed> assumptions;
  std::deque<Local> locals;
  std::vector<Enumeration> enums;
  std::vector<Measure> measures;
  std::vector<CustomDie> dice;
  std::vector<Period> periods;
  std::deque<Field> fields;
  std::vector<int> game_fields;  // Each after those that its default reads.
  std::vector<Record> records;
  std::vector<Named> armies;
  std::vector<Unit> units;
  std::vector<Rule> rules;
  std::vector<Category> categories;
  std::deque<Routine> routines;
  std::vector<Limit> limits;
  int points_limit_field = no_id;
  std::vector<Job> questions;
  std::vector<Job> examples;
  std::vector<std::vector<int>> layer_bases;
  std::string measure = "cm";  // The one most often written.
  Node measure_size;

  Type type_of(int record) const { return {records[record].is_unit ? Is::unit : Is::record, record}; }
  /// The field with this name among those given, or no_id.
  int find_field(const std::vector<int>& among, const std::string& name) const;
  bool builds_on(int layer, int base) const;
  /// In a player's words, such as "a whole number" or "a list of Cover".
  std::string describe(const Type& type) const;
};

std::string spaced(std::string name);

}  // namespace drillbook::check

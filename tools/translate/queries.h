// Writes BattleScribe's queries, conditions and modifiers as formulas.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/translate/model.h"

namespace drillbook::translate {

/// What a count of selections stands for.
enum class Counts : std::uint8_t {
  unknown,   // The unit is still being unfolded.
  defaults,  // The unit as it comes, with nothing else in the list.
  listed     // Whatever the army list says.
};

struct Scope {
  const Node* selection = nullptr;
  bool is_army = false;
  bool is_roster = false;
  std::string obstacle = {};
};

struct Change {
  const Element* modifier = nullptr;
  Elements gates;  // Its groups, and itself.

  /// New Recruit can aim a modifier at other entries.
  bool is_aimed_elsewhere() const;
};

/// Whether a condition asks what something is, and so counts nothing.
bool is_instance_test(const Element& condition);

/// In the order that they apply.
std::vector<Change> changes_of(const Army& army, const Node& node);

/// Their ids, of which real data may give several. None if a modifier may change them.
std::set<std::string> primary_categories(const Army& army, const Node& unit);

/// As one node sees things.
class Queries {
 public:
  Queries(Package& package, const Army& army, const Node& node, Counts counts)
      : package_(package), army_(army), node_(node), counts_(counts), changes_(changes_of(army, node)) {}

  const std::vector<Change>& changes() const { return changes_; }
  Scope scope(const std::string& name) const;
  /// How many of a selection the unit has in all.
  Formula count(const Node& selection) const;
  Formula measure(const Scope& scope, const std::string& field, const std::string& filter, bool is_deep) const;
  /// How often a modifier applies, if its conditions hold.
  Formula repeats(const Change& change) const;
  Formula holds(const Change& change) const;
  /// A cost or a constraint's value, after modifiers.
  Formula modified(const std::string& field, const std::string& written) const;
  /// The node, or a group that it is in.
  Formula hidden() const;

 private:
  Formula condition(const Element& test) const;
  Formula condition_group(const Element& group) const;
  std::vector<Formula> tests_in(const Element& holder) const;
  Formula is_instance(const Element& test) const;
  Formula queried(const Element& query, const std::string& filter) const;
  Formula measure_unit(const Node& within, bool is_cost, const std::string& filter, bool is_deep) const;
  Formula measure_army(bool is_cost, const std::string& filter, bool is_deep) const;
  /// Gives a count a name. In a limit `every` means the force's units, but in a value it means the roster's.
  Formula named(Formula total, bool is_roster, bool is_cost, const std::string& filter) const;
  Formula count_forces(const Scope& scope, const std::string& filter) const;
  bool is_first_force(const std::string& id) const;

  Package& package_;
  const Army& army_;
  const Node& node_;
  Counts counts_;
  std::vector<Change> changes_;
};

}  // namespace drillbook::translate

// What the steps of a translation share.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "tools/battlescribe/tree/data.h"
#include "tools/translate/formula.h"
#include "tools/translate/text.h"

namespace drillbook::translate {

using battlescribe::Element;
using Elements = std::vector<const Element*>;
struct Option;

/// One use of an entry or group, merged with the link that led to it. A category is one too, with no parent.
struct Node {
  const Element* entry = nullptr;
  const Element* link = nullptr;
  Node* parent = nullptr;
  std::vector<Node*> children = {};
  std::string name = {};
  std::string printed_name = {};          // With the data's own quotes and dashes.
  std::string path = {};                  // As a roster's entryId.
  std::set<std::string> categories = {};  // Their ids.
  std::string id = {};                    // Of a root: the id of its row.
  std::string reference = {};             // Of a root: army.id
  Option* option = nullptr;
  double by_default = 0;  // For each copy of its owner.
  double cost = 0;        // Of one copy, without children.
  std::string written_cost = {};
  bool is_single = false;  // The unit can never have more than one.
  bool has_varying_cost = false;
  bool has_untranslated_cost = false;
  std::map<std::string, std::vector<const Node*>> matching = {};  // Of a root: its options, by each childId they pass.

  bool is_group() const { return entry->tag == "selectionEntryGroup"; }
  /// The selection that holds it, past any groups. Null for a root.
  const Node* owner() const;
  const Node& root() const { return parent != nullptr ? parent->root() : *this; }
  /// The link's, if it has one, and otherwise the entry's.
  const std::string& attribute(std::string_view key) const;
  /// The entry's, then the link's.
  Elements items(std::string_view wrapper) const;
  /// Every childId that it passes.
  std::set<std::string> filters() const;
  /// The selections that it holds directly, or through groups.
  std::vector<Node*> members() const;
  /// Itself and all below, parents first.
  std::vector<Node*> subtree();
};

/// Units that share a piece of text, by that text.
using Variants = std::map<std::string, std::vector<const Node*>>;

/// All the entries of one printed name, in whatever unit.
struct Option {
  std::string id;
  std::string title;
  std::string counter = {};  // The value that counts it, once something needs that.
  Variants costs = {};
  std::map<std::string, Variants> conditions = {};  // By message.
  std::set<std::string> texts = {};
};

struct Army {
  const Element* catalogue = nullptr;
  std::string id;
  Elements files = {};                   // Those that it can see, nearest first.
  Elements forces = {};                  // Its kinds of force. Queries take the force to be of the first.
  bool is_trying_other_force = false;    // The first is not the army's usual kind just now.
  mutable bool was_force_asked = false;  // Whether a query's answer has hung on that.
  std::deque<Node> nodes = {};
  std::vector<Node*> units = {};
  std::map<std::string, std::vector<const Node*>> matching = {};  // Units and options, by each childId they pass.
  bool is_incomplete = false;
};

/// What the package calls the kinds of force, if any army has several.
struct ForceNames {
  std::map<const Element*, std::string> kinds;
  std::string own;  // The state that holds the kind of the force being judged.
  std::string all;  // The state that lists the kinds of the roster's forces.
};

struct Package {
  Names names;
  std::string cost_type;
  std::set<std::string> other_cost_types;
  bool has_fractions = false;
  std::deque<Army> armies;
  std::map<std::string, Option> options;
  std::map<const Element*, std::multimap<std::string_view, const Element*>> elements_by_id;  // For each file.
  std::map<std::string, std::string> category_rules;                                         // By category id.
  std::map<std::pair<std::string, std::string>, std::string> text_rules;                     // By title and text.
  std::map<std::vector<std::string>, std::string> unit_sets;
  std::map<std::tuple<const Army*, bool, std::string, bool, bool>, Formula> army_measures;  // By their arguments.
  std::map<const Army*, std::string> totals;  // The values that count across a force or the roster.
  std::string points_spent;                   // The value's name, once something needs it.
  ForceNames force_names;
  std::string rules_file;
  std::string sets_file;
  std::map<std::pair<std::string, std::string>, std::set<const Element*>> omissions;  // By kind and name.
  std::map<const Element*, bool> costs;  // Whether every use is translated.
  std::map<const Element*, bool> limits;
  std::size_t units_left_out = 0;

  /// For what does not bear on the price or legality of a list.
  void note(const std::string& kind, const std::string& name, const Element& element);
  void omit(Army& army, const std::string& kind, const std::string& name, const Element& element);
  /// Null if no file of the army has it.
  const Element* find(const Army& army, const std::string& id, std::string_view tag);
  /// The entry, group or category that a childId names, if any.
  const Element* find_counted(const Army& army, const std::string& id);
  /// As `find`, for a link, which is reported if it dangles.
  const Element* follow(Army& army, const Element& link, std::string_view tag);
  /// The rule that stands for a category. Empty if the army knows no such category.
  std::string category_rule(const Army& army, const std::string& id);
  /// A limit's words for the units that pass a childId.
  std::string selection_of(const Army& army, const std::string& filter, const std::vector<const Node*>& units);
  /// Whether the unit is one of these.
  Formula is_among(const std::vector<const Node*>& units);
};

void tally(std::map<const Element*, bool>& tallies, const Element& element, bool is_translated);

}  // namespace drillbook::translate

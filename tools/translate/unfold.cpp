// Follows an army's links, to a tree of entries for each unit.
#include <algorithm>

#include "tools/translate/forces.h"
#include "tools/translate/queries.h"
#include "tools/translate/steps.h"

namespace drillbook::translate {
namespace {

constexpr std::size_t most_entries_in_a_unit = 5'000;
constexpr std::size_t most_entries_in_an_army = 200'000;
constexpr std::size_t deepest_entry = 32;

/// Adds the catalogues that can be reached, each once.
void follow_catalogues(Package& package, Army& army, const battlescribe::System& system, Elements& files,
                       bool for_roots) {
  std::map<std::string, const Element*> links;
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const Element& link : files[i]->items("catalogueLinks")) {
      const auto target = std::find_if(system.catalogues.begin(), system.catalogues.end(), [&](const Element& each) {
        return each.attribute("id") == link.attribute("targetId");
      });
      if (const auto [first, is_new] = links.emplace(link.attribute("id"), &link); !is_new) {
        package.note("catalogue links with one id, both followed", first->second->place() + " and " + link.place(),
                     link);
      }
      if (target == system.catalogues.end()) {
        package.omit(army, "missing catalogue", link.attribute("name") + " (" + link.place() + ")", link);
      } else if ((!for_roots || link.flag("importRootEntries")) &&
                 std::find(files.begin(), files.end(), &*target) == files.end()) {
        files.push_back(&*target);
      }
    }
  }
  files.push_back(&system.game);
}

/// Only selections are priced.
void leave_out_costs(Package& package, Army& army, const Element& holder, const std::string& kind) {
  for (const Element& cost : holder.items("costs")) {
    if (read_decimal(cost.attribute("value")) != 0) {
      package.omit(army, "cost of a " + kind, holder.attribute("name"), cost);
    }
  }
  for (const Element& force : holder.items("forceEntries")) {
    leave_out_costs(package, army, force, kind);
  }
}

void find_forces(Package& package, Army& army) {
  for (auto file = army.files.rbegin(); file != army.files.rend(); ++file) {
    for (const Element& force : (*file)->items("forceEntries")) {
      army.forces.push_back(&force);
      leave_out_costs(package, army, force, "force");
    }
    for (const Element& link : (*file)->items("forceEntryLinks")) {
      package.omit(army, "New Recruit's link to a force", link.attribute("name"), link);
    }
  }
  std::stable_partition(army.forces.begin(), army.forces.end(),
                        [](const Element* each) { return !each->flag("hidden"); });
}

class Unfolder {
 public:
  Unfolder(Package& package, Army& army) : package_(package), army_(army) {}

  void add_unit(const Element& item) {
    entries_in_unit_ = 0;
    if (Node* unit = add(item, nullptr, "", 0)) {
      army_.units.push_back(unit);
    } else {
      ++package_.units_left_out;
    }
  }

 private:
  static void give_name(Node& node, std::string_view name) {
    node.printed_name = on_one_line(name);
    node.name = tidy(name);
  }

  Node* add(const Element& item, Node* parent, const std::string& prefix, std::size_t depth) {
    const bool is_link = item.tag == "entryLink";
    const Element* entry = is_link ? package_.follow(army_, item, item.attribute("type")) : &item;
    if (entry == nullptr || !may_add(*entry, parent, depth)) {
      return nullptr;
    }
    const std::string inner = is_link ? prefix + item.attribute("id") + "::" : prefix;
    Node& node = army_.nodes.emplace_back(Node{entry, is_link ? &item : nullptr, parent});
    give_name(node, entry->attribute("name"));
    node.path = inner + entry->attribute("id");
    categorise(node);
    const Queries queries(package_, army_, node, Counts::unknown);
    if ((parent != nullptr || queries.changes().empty()) && is_always_hidden(queries)) {
      package_.note("hidden entry", node.name, item);
      army_.nodes.pop_back();
      return nullptr;
    }
    apply_fixed_changes(node, queries);
    if (node.is_group()) {
      leave_out_costs(package_, army_, item, "group");
      leave_out_costs(package_, army_, *entry, "group");
    }
    node.name = name_or_unnamed(node.name);
    add_children(*entry, node, inner, depth + 1);
    if (is_link) {
      add_children(item, node, prefix, depth + 1);
    }
    return &node;
  }

  /// What some other kind of force may take is kept, and a limit bars it from the rest.
  bool is_always_hidden(const Queries& queries) {
    army_.was_force_asked = false;
    bool is_hidden = queries.hidden().is(1);
    for (std::size_t i = 1; is_hidden && army_.was_force_asked && i < army_.forces.size(); ++i) {
      assuming_force(army_, *army_.forces[i], [&] { is_hidden = queries.hidden().is(1); });
    }
    return is_hidden;
  }

  static std::string name_or_unnamed(const std::string& name) { return name.empty() ? "Unnamed" : name; }

  bool may_add(const Element& entry, const Node* parent, std::size_t depth) {
    for (const Node* above = parent; above != nullptr; above = above->parent) {
      if (above->entry == &entry) {
        package_.omit(army_, "link cycle", entry.attribute("name") + " (" + entry.place() + ")", entry);
        return false;
      }
    }
    if (parent == nullptr && entry.tag != "selectionEntry") {
      package_.omit(army_, "group outside any unit", entry.attribute("name"), entry);
      return false;
    }
    if (parent != nullptr && (++entries_in_unit_ > most_entries_in_a_unit ||
                              army_.nodes.size() > most_entries_in_an_army || depth > deepest_entry)) {
      package_.omit(army_, "options beyond the bound on a unit's size", parent->root().name, entry);
      tally(package_.costs, *parent->root().entry, false);
      return false;
    }
    return true;
  }

  void add_children(const Element& holder, Node& node, const std::string& prefix, std::size_t depth) {
    for (const char* wrapper : {"selectionEntries", "entryLinks", "selectionEntryGroups"}) {
      for (const Element& item : holder.items(wrapper)) {
        if (Node* child = add(item, &node, prefix, depth)) {
          node.children.push_back(child);
        }
      }
    }
  }

  void categorise(Node& node) {
    if (node.parent != nullptr && node.parent->is_group()) {
      node.categories = node.parent->categories;
    }
    for (const Element* link : node.items("categoryLinks")) {
      if (const Element* category = package_.follow(army_, *link, "categoryEntry")) {
        leave_out_costs(package_, army_, *category, "category");
        node.categories.insert(link->attribute("targetId"));
      }
    }
  }

  /// Names and categories cannot depend on the list. Modifiers of costs, limits and hiding are left for later.
  void apply_fixed_changes(Node& node, const Queries& queries) {
    const Elements constraints = node.items("constraints");
    for (const Change& change : queries.changes()) {
      const Element& modifier = *change.modifier;
      const std::string& field = modifier.attribute("field");
      const auto is_its_field = [&](const Element* each) { return each->attribute("id") == field; };
      if (is_only_shown(field)) {
        package_.note("modifier of " + field, node.name, modifier);
      } else if (change.is_aimed_elsewhere()) {
        package_.omit(army_, "New Recruit's modifier of other entries", node.name, modifier);
      } else if (field == "name" || field == "category") {
        const Formula applies = times(queries.repeats(change), choice(queries.holds(change), number(1), number(0)));
        if (!applies.is(0) && !(applies.is(1) && rename_or_recategorise(node, modifier))) {
          army_.is_incomplete = army_.is_incomplete || field != "name";
          package_.note("conditional modifier of a " + field, node.name, modifier);
        }
      } else if (field == package_.cost_type && node.is_group()) {
        package_.omit(army_, "cost of a group", node.name, modifier);
      } else if (field != "hidden" && field != package_.cost_type && !package_.other_cost_types.contains(field) &&
                 std::none_of(constraints.begin(), constraints.end(), is_its_field)) {
        const bool is_word = std::all_of(field.begin(), field.end(), [](char letter) { return letter >= 'A'; });
        package_.omit(army_, "modifier of " + (is_word ? field : "something that the entry lacks"), node.name,
                      modifier);
      }
    }
    for (const Element* association : node.items("associations")) {
      package_.omit(army_, "New Recruit's association", node.name, *association);
    }
  }

  static bool is_only_shown(const std::string& field) {
    return field == "annotation" || field == "description" || field == "page" || field == "readme" || field == "info";
  }

  static bool rename_or_recategorise(Node& node, const Element& modifier) {
    const std::string& type = modifier.attribute("type");
    const std::string& value = modifier.attribute("value");
    if (modifier.attribute("field") == "name") {
      if (type != "set" && type != "append" && type != "prepend") {
        return false;
      }
      const std::string between = modifier.find_attribute("join") != nullptr ? modifier.attribute("join") : " ";
      const std::string joined =
          type == "append" ? node.printed_name + between + value : value + between + node.printed_name;
      give_name(node, type == "set" ? value : joined);
    } else if (type == "remove") {
      node.categories.erase(value);
    } else if (type != "unset-primary") {
      node.categories.insert(value);
    }
    return true;
  }

  Package& package_;
  Army& army_;
  std::size_t entries_in_unit_ = 0;
};

void give_unit_ids(Army& army) {
  Names ids;
  for (const Node* unit : army.units) {
    ids.keep_for(unit->name);
  }
  for (Node* unit : army.units) {
    unit->id = ids.take(unit->name);
    unit->reference = army.id + "." + unit->id;
  }
}

/// Options and kinds of force get their ids later, among those of the whole package.
void keep_listed_names(Names& names, const Army& army) {
  for (const Node& node : army.nodes) {
    if (node.parent != nullptr && !node.is_group()) {
      names.keep_for(node.name);
    }
  }
  for (const Element* force : army.forces) {
    names.keep_for(force->attribute("name"));
  }
}

}  // namespace

void unfold(Package& package, Army& army, const battlescribe::System& system) {
  army.files = {army.catalogue};
  Elements sources = army.files;
  follow_catalogues(package, army, system, army.files, false);
  follow_catalogues(package, army, system, sources, true);
  find_forces(package, army);
  // Forces within others are settled later, but an option may be hidden in all but one of those.
  const Elements outermost = army.forces;
  for (std::size_t i = 0; i < army.forces.size(); ++i) {
    for (const Element& inner : army.forces[i]->items("forceEntries")) {
      army.forces.push_back(&inner);
    }
  }
  Unfolder unfolder(package, army);
  for (const Element* file : sources) {
    for (const char* wrapper : {"selectionEntries", "entryLinks"}) {
      for (const Element& item : file->items(wrapper)) {
        if (file == army.catalogue || file == &system.game || item.flag("import")) {
          unfolder.add_unit(item);
        }
      }
    }
  }
  give_unit_ids(army);
  keep_listed_names(package.names, army);
  army.forces = outermost;
}

}  // namespace drillbook::translate

#include "tools/translate/hiding.h"

#include <algorithm>

#include "tools/translate/queries.h"

namespace drillbook::translate {
namespace {

constexpr std::size_t most_causes_named = 4;

void gather_causes(Package& package, const Army& army, const Element& holder, std::vector<std::string>& causes) {
  for (const Element& test : holder.items("conditions")) {
    const Element* counted = package.find_counted(army, test.attribute("childId"));
    const std::string name = counted != nullptr ? tidy(counted->attribute("name")) : "";
    if (!name.empty() && !is_instance_test(test) && std::find(causes.begin(), causes.end(), name) == causes.end()) {
      causes.push_back(name);
    }
  }
  for (const Element& group : holder.items("conditionGroups")) {
    gather_causes(package, army, group, causes);
  }
}

}  // namespace

std::string why_hidden(Package& package, const Army& army, const Node& node, const Formula& hidden) {
  if (hidden.constant) {
    return army.was_force_asked ? "in this kind of force" : "to this army";
  }
  std::vector<std::string> causes;
  for (const Node* each = &node; each != nullptr && (each == &node || each->is_group()); each = each->parent) {
    for (const Change& change : changes_of(army, *each)) {
      for (const Element* gate : change.modifier->attribute("field") == "hidden" ? change.gates : Elements()) {
        gather_causes(package, army, *gate, causes);
      }
    }
  }
  if (causes.size() > most_causes_named) {
    causes.resize(most_causes_named);
    causes.emplace_back("and more");
  }
  const std::string where = hidden.reads_army ? "with the rest of this list" : "with the unit's other choices";
  return causes.empty() ? where : where + "; see " + join(causes, ", ");
}

}  // namespace drillbook::translate

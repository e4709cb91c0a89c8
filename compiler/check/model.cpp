#include "compiler/check/model.h"

#include <algorithm>

#include "compiler/source/spelling.h"

namespace drillbook::check {

std::string spaced(std::string name) {
  std::replace(name.begin(), name.end(), '_', ' ');
  return name;
}

std::vector<std::string> Enumeration::member_names() const {
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const Named& member : members) {
    names.push_back(member.name);
  }
  return names;
}

int Model::find_field(const std::vector<int>& among, const std::string& name) const {
  const auto found = std::find_if(among.begin(), among.end(), [&](int field) { return fields[field].name == name; });
  return found == among.end() ? no_id : *found;
}

bool Model::builds_on(int layer, int base) const {
  const auto& bases = layer_bases[layer];
  return std::find(bases.begin(), bases.end(), base) != bases.end();
}

std::string Model::describe(const Type& type) const {
  switch (type.kind) {
    case Is::nothing: return "nothing";
    case Is::unknown: return "anything";
    case Is::integer: return "a whole number";
    case Is::ratio:
    case Is::fraction: return "a ratio";
    case Is::distance: return "a distance";
    case Is::truth: return "true or false";
    case Is::text: return "text";
    case Is::choice: return with_article(enums[type.id].name);
    case Is::record:
    case Is::unit: return with_article(records[type.id].name);
    case Is::optional: return type.item().is(Is::unknown) ? "none" : describe(type.item()) + " or none";
    case Is::list: return type.item().is(Is::unknown) ? "an empty list" : "a list (each " + describe(type.item()) + ")";
    case Is::pool:
      return type.item().is(Is::choice) ? "a pool of " + enums[type.item().id].name + " dice" : "a pool of dice";
    case Is::roll: return "a roll";
  }
  return {};
}

}  // namespace drillbook::check

// A saved roster's selection, as a line of an army list.
#include <fmt/format.h>

#include <algorithm>

#include "tools/translate/steps.h"

namespace drillbook::translate {
namespace {

const Node* match(const std::vector<Node*>& offered, const Selection& selection, ListLine& line) {
  for (const Node* node : offered) {
    if (node->path == selection.entry_id) {
      return node;
    }
  }
  const std::size_t last = selection.entry_id.rfind("::");
  const std::string id = selection.entry_id.substr(last == std::string::npos ? 0 : last + 2);
  for (const Node* node : offered) {
    if (node->entry->attribute("id") == id) {
      line.unexpressed.push_back(selection.name + " is now reached by another link, and is priced as it is there");
      return node;
    }
  }
  line.unexpressed.push_back(selection.name + " is not on offer there in the imported data");
  return nullptr;
}

void count_selections(const Node& node, const Selection& selection, std::map<const Node*, double>& counts,
                      ListLine& line) {
  counts[&node] += selection.number;
  if (node.has_untranslated_cost) {
    line.unexpressed.push_back("a modifier of the cost of " + selection.name + " is not translated");
  }
  const std::vector<Node*> offered = node.members();
  for (const Selection& child : selection.children) {
    if (const Node* found = match(offered, child, line)) {
      count_selections(*found, child, counts, line);
    }
  }
}

/// Names the options whose count is not their default.
void write_differences(const Node& node, std::map<const Node*, double>& counts, int copies, ListLine& line) {
  for (const Node* member : node.members()) {
    const auto count = static_cast<long long>(counts[member]);
    if (count % copies != 0) {
      line.unexpressed.push_back(member->name + " is not shared evenly among the copies of " + node.root().name);
    }
    if (counts[member] != member->by_default * counts[&node]) {
      // Even a count of one is written, so that two names cannot run together into a third.
      line.text += fmt::format(", {}({})", member->option->id, count / copies);
    }
    write_differences(*member, counts, copies, line);
  }
}

}  // namespace

ListLine list_line(const Package& package, const std::string& catalogue_id, const Selection& root) {
  ListLine line;
  const auto army = std::find_if(package.armies.begin(), package.armies.end(),
                                 [&](const Army& each) { return each.catalogue->attribute("id") == catalogue_id; });
  if (army == package.armies.end()) {
    line.unexpressed.push_back("the catalogue of " + root.name + " was not imported");
    return line;
  }
  line.army = army->id;
  for (const Element* force : army->forces) {
    if (("::" + root.entry_id).ends_with("::" + force->attribute("id"))) {
      const auto kind = package.force_names.kinds.find(force);
      line.text = army->forces.size() > 1 ? kind->second + ":" : "";
      return line;
    }
  }
  if (const Node* unit = match(army->units, root, line); unit != nullptr && root.number > 0) {
    std::map<const Node*, double> counts;
    count_selections(*unit, root, counts, line);
    line.text = (root.number > 1 ? std::to_string(root.number) + " x " : "") + unit->id;
    write_differences(*unit, counts, root.number, line);
  }
  return line;
}

}  // namespace drillbook::translate

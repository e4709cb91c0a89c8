// Tells the rules what kind each group of a list is.
#include "compiler/army/inspection.h"

namespace drillbook::army {
namespace {

using check::Does;
using check::Is;
using check::Node;

/// Gives the kinds of these groups to a state of the game, if there is one: a list of them, or else the only one.
void set_kinds(const Inspection& inspection, int field, std::size_t first, std::size_t end) {
  if (field == check::no_id) {
    return;
  }
  const Roster& roster = inspection.roster;
  const check::Type& type = inspection.context.model.fields[field].type;
  Node kinds = make_node(Does::list, type, roster.heading);
  for (std::size_t group = first; group < end; ++group) {
    kinds.children.push_back(
        check::literal({Is::choice, roster.kinds.enumeration}, roster.heading, roster.kind_of(group)));
  }
  inspection.survey.add(
      with_id(ast::Change::set,
              make_node(Does::assign, {}, roster.heading, with_id(field, make_node(Does::stored, type, roster.heading)),
                        type.is(Is::list) ? kinds : kinds[0])));
}

}  // namespace

void inspect_kinds(const Inspection& inspection) {
  const Roster& roster = inspection.roster;
  set_kinds(inspection, roster.kinds.all_field, roster.first_group(), roster.groups.size());
  for (std::size_t group = roster.first_group(); group < roster.groups.size(); ++group) {
    if (roster.kinds.offered.size() > 1 && !roster.groups[group].kind) {
      const check::Named& kind = roster.kinds.member(inspection.context.model, roster.kind_of(group));
      inspection.verdict.assumptions.push_back(
          {"",
           "A force that names no kind is taken to be " + kind.title +
               ". To choose, write the kind and a colon on a line above its units.",
           kind.span});
      return;
    }
  }
}

void enter_group(const Inspection& inspection, std::size_t group) {
  set_kinds(inspection, inspection.roster.kinds.own_field, group, group + 1);
}

}  // namespace drillbook::army

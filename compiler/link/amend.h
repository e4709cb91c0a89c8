// Applies each kind of `amend` to the declaration or unit that it names, on behalf of the catalogue's current layer.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "compiler/link/catalogue.h"

namespace drillbook::link {

void amend(Entry& entry, const ast::AmendRecord& amendment, Catalogue& catalogue);
void amend(Entry& entry, const ast::AmendEnum& amendment, Catalogue& catalogue);
void amend(Entry& entry, const ast::AmendDecision& amendment, Catalogue& catalogue);
void amend(Entry& entry, const ast::AmendRule& amendment, Span place, Catalogue& catalogue);
/// The entry is a unit, or a type whose defaults are to change.
void amend(Entry& entry, const ast::AmendUnit& amendment, Catalogue& catalogue);
/// Leaves of an `amend every` only what no other layer has done to the same units.
void claim_every(const std::string& type, ast::AmendUnit& amendment, Catalogue& catalogue);

/// Adds a field to a type or to a rule's state.
void add_field(const Entry& entry, std::vector<ast::Field>& fields, const ast::Field& field, Catalogue& catalogue);

/// Among fields or enum members.
template <typename Part>
auto find_part(std::vector<Part>& parts, const std::string& name) {
  return std::find_if(parts.begin(), parts.end(), [&](const Part& part) { return part.name.text == name; });
}

template <typename Part>
std::vector<std::string> names_of(const std::vector<Part>& parts) {
  std::vector<std::string> names;
  names.reserve(parts.size());
  for (const Part& part : parts) {
    names.push_back(part.name.text);
  }
  return names;
}

void report_missing_part(const Entry& entry, const std::string& noun, const ast::Name& name,
                         const std::vector<std::string>& known, const std::string& help, Catalogue& catalogue);

/// "the field `size`"
std::string part_called(const std::string& noun, const std::string& name);

}  // namespace drillbook::link

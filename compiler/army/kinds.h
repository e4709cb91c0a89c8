// The kinds of group that a list may name, such as a game's detachments.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler/army/list_text.h"
#include "compiler/check/context.h"

namespace drillbook::army {

/// The members of an enum that an army's limits name after `in each`, where the game has a state that lists that enum.
struct Kinds {
  int enumeration = check::no_id;
  std::vector<int> offered;      // Members, in the enum's order. The first is for groups that name none.
  int all_field = check::no_id;  // Holds the kind of every group.
  int own_field = check::no_id;  // Holds the kind of the group that is being judged. Optional.

  const check::Named& member(const check::Model& model, int kind) const {
    return model.enums[enumeration].members[kind];
  }
  /// The kind that a limit is for, or no_id if it is for every group.
  int of(const check::Model& model, const check::Limit& limit) const;
  /// By its id, its title, or the first words of only one title.
  std::optional<int> find(const check::Model& model, std::string_view name) const;
  [[noreturn]] void refuse(const check::Model& model, const Words& name) const;
};

Kinds kinds_of(const check::Model& model, int army);
bool holds_for(const check::Limit& limit, int army);

}  // namespace drillbook::army

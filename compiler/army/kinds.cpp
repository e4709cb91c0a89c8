#include "compiler/army/kinds.h"

#include <algorithm>
#include <set>
#include <string>

#include "compiler/army/messages.h"
#include "compiler/source/spelling.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/parse.h"

namespace drillbook::army {

bool holds_for(const check::Limit& limit, int army) {
  return limit.armies.empty() || std::find(limit.armies.begin(), limit.armies.end(), army) != limit.armies.end();
}

int Kinds::of(const check::Model& model, const check::Limit& limit) const {
  const auto found =
      std::find_if(offered.begin(), offered.end(), [&](int kind) { return member(model, kind).name == limit.in_each; });
  return found == offered.end() ? check::no_id : *found;
}

std::optional<int> Kinds::find(const check::Model& model, std::string_view name) const {
  const std::string key = loose_key(name);
  for (const auto spelling : {&check::Named::name, &check::Named::title}) {
    for (const int kind : offered) {
      if (loose_key(member(model, kind).*spelling) == key) {
        return kind;
      }
    }
  }
  const std::string first_words = name_from_words(name) + "_";
  const auto starts_so = [&](int kind) { return name_from_words(member(model, kind).title).starts_with(first_words); };
  return std::count_if(offered.begin(), offered.end(), starts_so) == 1
             ? std::optional(*std::find_if(offered.begin(), offered.end(), starts_so))
             : std::nullopt;
}

void Kinds::refuse(const check::Model& model, const Words& name) const {
  std::vector<std::string> titles;
  titles.reserve(offered.size());
  for (const int kind : offered) {
    titles.push_back(member(model, kind).title);
  }
  check::refuse(
      make_diagnostic(messages::list_unknown_kind, name.span, {std::string(name.text), list_in_words(titles, "or")})
          .suggest(name.text, titles));
}

Kinds kinds_of(const check::Model& model, int army) {
  std::set<std::string_view> named;
  for (const check::Limit& limit : model.limits) {
    if (holds_for(limit, army)) {
      named.insert(limit.in_each);
    }
  }
  const auto is_choice_of = [](const check::Type& type, int id) { return type.is(check::Is::choice) && type.id == id; };
  for (int id = 0; id < std::ssize(model.enums); ++id) {
    Kinds kinds{id};
    for (const int field : model.game_fields) {
      const check::Type& type = model.fields[field].type;
      if (is_choice_of(type, id)) {
        kinds.own_field = field;
      } else if (type.is(check::Is::list) && is_choice_of(type.item(), id)) {
        kinds.all_field = field;
      }
    }
    for (int kind = 0; kind < std::ssize(model.enums[id].members); ++kind) {
      if (named.contains(kinds.member(model, kind).name)) {
        kinds.offered.push_back(kind);
      }
    }
    if (kinds.all_field != check::no_id && !kinds.offered.empty()) {
      return kinds;
    }
  }
  return {};
}

}  // namespace drillbook::army

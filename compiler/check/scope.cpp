#include "compiler/check/scope.h"

#include "compiler/check/messages.h"

namespace drillbook::check {

int Scope::declare(const ast::Name& name, Type type, bool is_mutable) {
  const int local = context.add_local(name, std::move(type), is_mutable);
  show(local);
  return local;
}

int Scope::find_local(const std::string& name) const {
  for (auto entry = names.rbegin(); entry != names.rend(); ++entry) {
    if (entry->first == name) {
      if (entry->second == no_id) {
        refuse_quietly();
      }
      return entry->second;
    }
  }
  return no_id;
}

Node Scope::read_local(int local, Span span) const {
  return with_id(local, make_node(Does::local, model.locals[local].type, span));
}

void Scope::set_self(int record) {
  if (record != no_id) {
    self = model.records[record].self;
    show(self);
  }
}

void Scope::act(Span where, const std::string& what) {
  if (!pure_place.empty()) {
    refuse(messages::only_procedures_act, where, {pure_place, what});
  }
  context.dependencies.act(vertex, where);
}

}  // namespace drillbook::check

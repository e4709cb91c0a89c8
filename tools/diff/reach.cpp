#include "tools/diff/reach.h"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace drillbook::diff {
namespace {

using check::Does;
using check::no_id;
using check::Node;

class Tracer {
 public:
  explicit Tracer(const check::Model& model) : model_(model) {}

  Reached trace(const check::Job& job) {
    for (std::size_t rule = 0; rule < model_.rules.size(); ++rule) {
      const int id = static_cast<int>(rule);
      if (model_.rules[rule].record == no_id) {
        learn(Fact::rule_carried, id);
      }
      for (const check::Grant& grant : model_.rules[rule].grants) {
        when(Fact::rule_carried, grant.guard.rule, [this, id] { learn(Fact::rule_carried, id); });
      }
    }
    visit(job.body);
    while (!ready_.empty()) {
      const Work work = std::move(ready_.back());
      ready_.pop_back();
      work();
    }
    return {std::move(spans_), std::move(units_)};
  }

 private:
  enum class Fact : std::uint8_t { called, field_read, rule_carried, rule_matters, row_made, type_made };
  using Work = std::function<void()>;

  void when(Fact fact, int id, Work work) {
    (id == no_id || known_.contains({fact, id}) ? ready_ : waiting_[{fact, id}]).push_back(std::move(work));
  }

  void learn(Fact fact, int id) {
    if (id == no_id || !known_.insert({fact, id}).second) {
      return;
    }
    for (Work& work : std::exchange(waiting_[{fact, id}], {})) {
      ready_.push_back(std::move(work));
    }
    ready_.emplace_back([this, fact, id] {
      switch (fact) {
        case Fact::called: visit(model_.routines[id]); break;
        case Fact::field_read: visit(model_.fields[id]); break;
        case Fact::rule_matters: visit(model_.rules[id]); break;
        case Fact::row_made: visit(model_.units[id]); break;
        case Fact::type_made: visit(model_.records[id]); break;
        case Fact::rule_carried: break;
      }
    });
  }

  void visit(const std::optional<Node>& node) {
    if (node) {
      visit(*node);
    }
  }

  void visit(const Node& node) {
    spans_.push_back(node.span);
    if (node.type.is(check::Is::choice)) {
      spans_.push_back(model_.enums[node.type.id].span);
    }
    switch (node.kind) {
      case Does::call: learn(Fact::called, node.id); break;
      case Does::stored:
      case Does::printed: learn(Fact::field_read, node.id); break;
      case Does::part: read_all_fields(node[0].type); break;
      case Does::carry: learn(Fact::rule_carried, node.id); break;
      case Does::has: learn(Fact::rule_matters, node.id); break;
      case Does::can_take: visit_conditions(node.id); break;
      case Does::custom_die: spans_.push_back(model_.dice[node.id].span); break;
      case Does::end_period: spans_.push_back(model_.periods[node.id].span); break;
      case Does::create: visit_creation(node); break;
      case Does::literal:
        if (node.id != no_id) {
          spans_.push_back(model_.measures[node.id].span);
        }
        break;
      default: break;
    }
    for (const Node& child : node.children) {
      visit(child);
    }
  }

  /// A record is a value, and so is seen whole, whereas a unit is seen only through the fields that are read.
  void read_all_fields(const check::Type& type) {
    if (type.is(check::Is::record)) {
      for (const int field : model_.records[type.id].fields) {
        learn(Fact::field_read, field);
      }
    }
  }

  void visit_creation(const Node& creation) {
    learn(Fact::row_made, creation.id);
    learn(Fact::type_made, creation.type.id);
    read_all_fields(creation.type);
    for (const Node& entry : creation.children) {
      if (entry.is(Does::carry)) {
        visit_conditions(entry.id);
      }
    }
  }

  void visit_conditions(int rule) {
    ready_.emplace_back([this, rule] {
      if (conditions_seen_.insert(rule).second) {
        for (const check::Condition& condition : model_.rules[rule].conditions) {
          visit(condition.test);
        }
      }
    });
  }

  /// A cell counts once its field is read, and a rule once it does something. `source` is the amendment, if any.
  void visit_entries(const std::vector<Node>& entries, const check::Amendment* source = nullptr) {
    for (const Node& entry : entries) {
      if (entry.is(Does::carry)) {
        learn(Fact::rule_carried, entry.id);
      }
      when(entry.is(Does::setting) ? Fact::field_read : Fact::rule_matters, entry.id, [this, &entry, source] {
        visit(entry);
        if (source != nullptr) {
          visit(source->where);
        }
      });
    }
  }

  void visit(const check::Unit& unit) {
    spans_.push_back(unit.span);
    units_.insert(unit.name);
    visit_entries(unit.entries);
    visit_entries(unit.printed_cells);
    for (const check::Amendment& amendment : unit.amendments) {
      visit_entries(amendment.changes, &amendment);
    }
  }

  void visit(const check::Record& record) {
    spans_.push_back(record.span);
    for (const check::Amendment& amendment : record.amendments) {
      visit_entries(amendment.changes, &amendment);
    }
  }

  void visit(const check::Field& field) {
    spans_.push_back(field.span);
    visit(field.initial);
    if (field.resets_each != no_id) {
      spans_.push_back(model_.periods[field.resets_each].span);
    }
    for (const auto& [profile, other] : field.in_profile) {
      when(Fact::rule_carried, profile, [this, id = other] { learn(Fact::field_read, id); });
    }
  }

  void visit(const check::Rule& rule) {
    spans_.push_back(rule.span);
    for (const check::Grant& grant : rule.grants) {
      under(grant.guard, [this, &grant] { visit(grant.carry); });
    }
  }

  void under(const check::Guard& guard, Work body) {
    when(Fact::rule_carried, guard.rule, [this, &guard, body = std::move(body)] {
      learn(Fact::rule_matters, guard.rule);
      spans_.push_back(guard.span);
      visit(guard.chooser);
      visit(guard.when);
      visit(guard.prefer_when);
      body();
    });
  }

  void visit(const check::Roll& roll) {
    visit(roll.die);
    for (const int part : {roll.dice, roll.needed, roll.bonus, roll.succeeds, roll.score}) {
      learn(Fact::called, part);
    }
    for (const check::Reroll& reroll : roll.rerolls) {
      under(reroll.guard, [this, &reroll] {
        visit(reroll.up_to);
        visit(reroll.test);
        visit(reroll.body);
      });
    }
  }

  void visit(const check::Decision& decision) {
    visit(decision.chooser);
    visit(decision.from);
    visit(decision.where);
    for (const check::Decision::Preference& preference : decision.preferences) {
      visit(preference.key);
    }
  }

  void visit(const check::Routine& routine) {
    spans_.push_back(routine.span);
    visit(routine.body);
    learn(Fact::field_read, routine.field);
    for (const check::Parameter& parameter : routine.parameters) {
      visit(parameter.fallback);
    }
    if (routine.table) {
      for (const Node& result : routine.table->results) {
        visit(result);
      }
    }
    if (routine.roll) {
      visit(*routine.roll);
    }
    if (routine.decision) {
      visit(*routine.decision);
    }
    for (const check::Modifier& modifier : routine.modifiers) {
      under(modifier.guard, [this, &modifier] { visit(modifier.value); });
    }
    for (const check::Trigger& trigger : routine.triggers) {
      under(trigger.guard, [this, &trigger] { visit(trigger.body); });
    }
  }

  const check::Model& model_;
  std::set<std::pair<Fact, int>> known_;
  std::map<std::pair<Fact, int>, std::vector<Work>> waiting_;
  std::vector<Work> ready_;
  std::set<int> conditions_seen_;
  std::vector<Span> spans_;
  std::set<std::string> units_;
};

}  // namespace

Reached reached_by(const check::Model& model, const check::Job& job) { return Tracer(model).trace(job); }

}  // namespace drillbook::diff

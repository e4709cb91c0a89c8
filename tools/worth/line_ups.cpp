#include "tools/worth/line_ups.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "tools/inventory/quietly.h"
#include "tools/inventory/scenarios.h"
#include "tools/inventory/units.h"

namespace drillbook::worth {
namespace {

using check::Does;
using check::Node;

/// Enough to show above the noise, and little enough to leave the same battle.
constexpr double yardstick_share = 0.1;

/// A unit of the side. The job's statements from `begin` up to `end` make it, and deploy it.
struct Deployed {
  std::ptrdiff_t begin = 0;
  std::ptrdiff_t end = 0;
  Node creation;
  std::optional<double> points;
};

bool makes_row(const Node& node) { return node.is(Does::create) && node.id != check::no_id; }

void substitute_unit(Node& node, const Node& creation) {
  if (makes_row(node)) {
    node = creation;
    return;
  }
  for (Node& child : node.children) {
    substitute_unit(child, creation);
  }
}

class Planner {
 public:
  Planner(Compilation& compilation, check::Job job, std::size_t side)
      : compilation_(compilation), model_(compilation.model()), plan_{.side = side} {
    const std::vector<Node>& statements = job.body[0].children;
    for (auto first = statements.begin(); first != statements.end(); ++first) {
      if (!first->is(Does::let) || !makes_row((*first)[0])) {
        continue;
      }
      const auto last = std::find_if(first, statements.end(), [](const Node& node) { return !node.is(Does::let); });
      const bool is_ours = std::any_of(first, last, [&](const Node& let) {
        return model_.locals[let.id].name == "player" && std::cmp_equal(let[0].numerator, side);
      });
      if (is_ours) {
        const Node& creation = (*first)[0];
        units_.push_back(
            {first - statements.begin(), last + 1 - statements.begin(), creation, evaluate(creation, ".points")});
        plan_.points += units_.back().points.value_or(0);
      }
    }
    plan_.line_ups.push_back({std::move(job), {}});
  }

  Experiment plan(const Wanted& wanted) {
    const std::optional<int> staple = choose_yardstick();
    for (const int row : wanted.units) {
      Trial trial = row == staple && plan_.yardstick ? *plan_.yardstick : take_away(row, 1);
      if (trial.price.carrier_count > 0 || (wanted.is_named && !has_unit_called(model_.units[row].id, wanted))) {
        plan_.trials.push_back(std::move(trial));
      }
    }
    for (const int rule : wanted.rules) {
      if (Trial trial = try_rule(rule); wanted.is_named || trial.line_up) {
        plan_.trials.push_back(std::move(trial));
      }
    }
    return std::move(plan_);
  }

 private:
  bool has_unit_called(const std::string& id, const Wanted& wanted) const {
    return std::any_of(units_.begin(), units_.end(), [&](const Deployed& unit) {
      return wanted.units.contains(unit.creation.id) && model_.units[unit.creation.id].id == id;
    });
  }

  /// Checks a query, and reports nothing.
  std::optional<check::Job> checked(const std::string& query) {
    return inventory::quietly(compilation_, [&] { return compilation_.check_query(query); });
  }

  /// The value of this very unit, followed by these words. Nothing if the rules refuse the unit.
  std::optional<double> evaluate(const Node& creation, const std::string& words) {
    auto job = checked(model_.units[creation.id].name + words);
    if (!job) {
      return std::nullopt;
    }
    substitute_unit(job->body, creation);
    const auto value = inventory::value_of(compilation_, *job);
    return value ? std::optional(value->number.get_d()) : std::nullopt;
  }

  std::optional<int> choose_yardstick() {
    std::map<int, double> spent;
    for (const Deployed& unit : units_) {
      spent[unit.creation.id] += unit.points.value_or(0);
    }
    const auto most = std::max_element(spent.begin(), spent.end(),
                                       [](const auto& one, const auto& other) { return one.second < other.second; });
    if (most == spent.end() || most->second <= 0) {
      return std::nullopt;
    }
    const auto count = static_cast<double>(std::count_if(
        units_.begin(), units_.end(), [&](const Deployed& unit) { return unit.creation.id == most->first; }));
    const double wanted = std::clamp(std::round(yardstick_share * plan_.points / most->second * count), 1.0, count);
    if (Trial trial = take_away(most->first, static_cast<std::size_t>(wanted)); trial.line_up) {
      trial.price.verdict = Verdict::yardstick;
      plan_.yardstick = std::move(trial);
    }
    return most->first;
  }

  /// The last that are deployed go, and the rest stand where they stood.
  Trial take_away(int row, std::size_t count) {
    const check::Unit& printed = model_.units[row];
    Trial trial{{Price::Kind::unit, printed.name, printed.title}, {}, true};
    LineUp line_up{plan_.line_ups.front().job, fmt::format("without {} x {}", count, printed.title)};
    std::vector<Node>& statements = line_up.job.body.children[0].children;
    for (auto unit = units_.rbegin(); unit != units_.rend() && trial.price.carrier_count < count; ++unit) {
      if (unit->creation.id == row) {
        statements.erase(statements.begin() + unit->begin, statements.begin() + unit->end);
        count_carrier(trial.price, unit->points);
      }
    }
    if (trial.price.carrier_count > 0 && trial.price.carrier_count < units_.size()) {
      trial.line_up = plan_.line_ups.size();
      plan_.line_ups.push_back(std::move(line_up));
    }
    return trial;
  }

  /// Keeps the cost as an average.
  static void count_carrier(Price& price, std::optional<double> cost) {
    const auto count = static_cast<double>(++price.carrier_count);
    if (cost) {
      price.cost = (price.cost.value_or(0) * (count - 1) + *cost) / count;
    }
  }

  bool has_room_for(const Node& creation, const check::Rule& rule) const {
    const auto rivals = std::count_if(creation.children.begin(), creation.children.end(), [&](const Node& entry) {
      return entry.is(Does::carry) && model_.rules[entry.id].category == rule.category;
    });
    return rule.category == check::no_id ||
           rivals < model_.categories[rule.category].most_per_unit.value_or(rivals + 1);
  }

  /// Nothing if that is no change, or is not allowed.
  std::optional<Node> changed(Node creation, int id, bool lacks) {
    const check::Rule& rule = model_.rules[id];
    const std::string test = " has " + rule.name;
    if (creation.type.id != rule.record || evaluate(creation, test) != (lacks ? 1 : 0) ||
        (!lacks && !has_room_for(creation, rule))) {
      return std::nullopt;
    }
    const auto job = checked(fmt::format("{}({}{})", model_.units[creation.id].name, lacks ? "not " : "", rule.name));
    if (!job) {
      return std::nullopt;
    }
    std::erase_if(creation.children, [&](const Node& entry) { return entry.is(Does::carry) && entry.id == id; });
    check::for_each_node(job->body, [&](const Node& node) {
      if (makes_row(node)) {
        creation.children.push_back(node[0]);
      }
    });
    return evaluate(creation, test) == (lacks ? 0 : 1) ? std::optional(std::move(creation)) : std::nullopt;
  }

  /// An option is given to each unit that may take it, and a rule is taken from each that has it. If there is no such
  /// unit, it is the other way about.
  Trial try_rule(int id) {
    const check::Rule& rule = model_.rules[id];
    Trial trial{{rule.can_be_bought ? Price::Kind::option : Price::Kind::rule, rule.name, rule.title}};
    for (const bool lacks : {!rule.can_be_bought, rule.can_be_bought}) {
      LineUp line_up{plan_.line_ups.front().job, (lacks ? "without " : "with ") + rule.title};
      for (const Deployed& unit : units_) {
        if (auto creation = changed(unit.creation, id, lacks)) {
          const auto points = rule.can_be_bought ? evaluate(*creation, ".points") : std::nullopt;
          const bool has_cost = points && unit.points && (!lacks || points != unit.points);
          count_carrier(trial.price, has_cost ? std::optional(lacks ? *unit.points - *points : *points - *unit.points)
                                              : std::nullopt);
          line_up.job.body.children[0].children[unit.begin].children[0] = std::move(*creation);
        }
      }
      if (trial.price.carrier_count > 0) {
        trial.is_taken_away = lacks;
        trial.line_up = plan_.line_ups.size();
        plan_.line_ups.push_back(std::move(line_up));
        break;
      }
    }
    return trial;
  }

  Compilation& compilation_;
  const check::Model& model_;
  std::vector<Deployed> units_;
  Experiment plan_;
};

}  // namespace

std::optional<Experiment> plan_experiment(Compilation& compilation, const std::string& scenario, std::size_t side,
                                          const Wanted& wanted) {
  auto staged = inventory::battle_job(compilation, scenario);
  if (!staged) {
    return std::nullopt;
  }
  return Planner(compilation, std::move(*staged), side).plan(wanted);
}

}  // namespace drillbook::worth

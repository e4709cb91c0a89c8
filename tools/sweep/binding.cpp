// An axis becomes a node that picks one of its values by an input. The node is then given a name for the query to use,
// or takes the place of what the ruleset says, in a copy of the model.
#include "tools/sweep/binding.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "compiler/check/checker.h"
#include "compiler/check/expressions.h"
#include "compiler/lower/lower.h"
#include "compiler/source/read_file.h"
#include "compiler/syntax/parse.h"
#include "tools/inventory/scenarios.h"
#include "tools/sweep/inputs.h"
#include "tools/sweep/messages.h"

namespace drillbook::sweep {
namespace {

using check::Does;
using check::Is;
using check::no_id;
using check::Node;

struct CheckedAxis {
  enum class Target : std::uint8_t { name, value, state, stat };
  ast::Name name;
  Target target = Target::name;
  int id = no_id;   // The local, routine or field.
  int row = no_id;  // For a stat.
  check::Type type;
  std::vector<Node> values;
};

using Target = CheckedAxis::Target;

bool is_fixed(const Node& value) {
  bool fixed = true;
  for_each_node(value, [&](const Node& node) {
    fixed = fixed && (node.is(Does::literal) || node.is(Does::none) || node.is(Does::negate) || node.is(Does::list) ||
                      node.is(Does::convert) || node.is(Does::wrap) || node.is(Does::binary));
  });
  return fixed;
}

Node operate(ast::Operator op, const check::Type& type, const Node& left, std::size_t right) {
  return with_id(op, make_node(Does::binary, type, left.span, left,
                               check::literal(Is::integer, left.span, static_cast<std::int64_t>(right))));
}

/// Works out only the value that is picked, for the others may make units or roll dice.
Node pick_by_halving(const CheckedAxis& axis, const Node& input, std::size_t begin, std::size_t end) {
  if (end - begin == 1) {
    return axis.values[begin];
  }
  const std::size_t middle = begin + (end - begin) / 2;
  return make_node(Does::choose_if, axis.type, input.span, operate(ast::Operator::less, Is::truth, input, middle),
                   pick_by_halving(axis, input, begin, middle), pick_by_halving(axis, input, middle, end));
}

Node picked(const CheckedAxis& axis, const Node& input) {
  if (axis.values.size() == 1 || !std::all_of(axis.values.begin(), axis.values.end(), is_fixed)) {
    return pick_by_halving(axis, input, 0, axis.values.size());
  }
  Node list = make_node(Does::list, list_of(axis.type), input.span);
  list.children = axis.values;
  return make_node(Does::index, axis.type, input.span, std::move(list),
                   operate(ast::Operator::add, Is::integer, input, 1));
}

/// The stat is then as if it were printed so, whatever a variant says of this one unit.
void replace_stat(check::Unit& row, int field, const Node& value) {
  const auto sets_it = [&](const Node& entry) { return entry.is(Does::setting) && entry.id == field; };
  const Node setting = with_id(field, make_node(Does::setting, {}, value.span, value));
  std::erase_if(row.entries, sets_it);
  row.entries.push_back(setting);
  for (check::Amendment& amendment : row.amendments) {
    if (sets_it(amendment.changes[0])) {
      amendment.changes[0] = setting;
      amendment.is_relative = false;
    }
  }
}

/// A scenario gives state its own start.
void replace_assignments(Node& node, int field, const Node& value) {
  if (node.is(Does::assign) && node[0].is(Does::stored) && node[0].id == field) {
    node.children[1] = value;
  }
  for (Node& child : node.children) {
    replace_assignments(child, field, value);
  }
}

void apply_axis(const CheckedAxis& axis, Node value, check::Model& model, check::Job& job) {
  switch (axis.target) {
    case Target::name: {
      Node outer = with_id(axis.id, make_node(Does::with, job.body.type, job.body.span, std::move(value)));
      outer.children.push_back(std::move(job.body));
      job.body = std::move(outer);
      break;
    }
    case Target::value:
      model.routines[axis.id].body = make_node(Does::give_back, {}, axis.name.span, std::move(value));
      model.routines[axis.id].body_gives_ratio = false;
      break;
    case Target::state:
      replace_assignments(job.body, axis.id, value);
      model.fields[axis.id].initial = std::move(value);
      break;
    case Target::stat: replace_stat(model.units[axis.row], axis.id, value); break;
  }
}

class Binder {
 public:
  explicit Binder(Compilation& compilation)
      : compilation_(compilation),
        context_(compilation.checker().context()),
        scope_(context_, context_.dependencies.add("", {})) {
    scope_.may_ask_odds = true;
  }

  bool check_query(const std::vector<Axis>& axes, const std::string& query) {
    return goes_well([&] {
      check_axes(axes);
      job_.body = check_value(scope_, parsed("query", query));
      job_.span = job_.body.span;
      require_use("the query does not use this name");
    });
  }

  bool check_battle(const std::vector<Axis>& axes, check::Job staged) {
    job_ = std::move(staged);
    return goes_well([&] {
      check_axes(axes);
      require_use("a battle has no query to use this name");
    });
  }

  std::optional<Lowered> lower() && {
    check::Model model = context_.model;
    for (std::size_t axis = axes_.size(); axis-- > 0;) {
      const Span span = axes_[axis].name.span;
      const Node input = with_id(model.routines.size(), make_node(Does::call, Is::integer, span));
      check::Routine& stand_in = model.routines.emplace_back();
      stand_in.name = input_name(axis);
      stand_in.result = Is::integer;
      stand_in.body = make_node(Does::give_back, {}, span, check::literal(Is::integer, span, 0));
      apply_axis(axes_[axis], picked(axes_[axis], input), model, job_);
    }
    auto lowered = lower::lower(model, job_, false, compilation_.sources, compilation_.limits, context_.diagnostics);
    if (lowered) {
      take_inputs(lowered->program, axes_.size());
    }
    return lowered;
  }

 private:
  bool goes_well(const std::function<void()>& work) {
    const std::size_t earlier_errors = context_.diagnostics.error_count();
    const bool is_done = context_.attempt(work);
    // Ends as any query does, by settling the measure and checking who uses whom.
    compilation_.checker().check_query(parsed("query", "true"));
    return is_done && context_.diagnostics.error_count() == earlier_errors;
  }

  ast::Name source(const std::string& file, const std::string& written) {
    const std::string text = decode_text(written).value_or(printable(written));
    return {text, compilation_.sources.add(file, text)};
  }

  ast::Expr parsed(const std::string& file, const std::string& text) {
    return parse_expression(compilation_.sources, source(file, text).span, context_.diagnostics);
  }

  void check_axes(const std::vector<Axis>& axes) {
    for (const Axis& axis : axes) {
      CheckedAxis checked = target_of(source("--for", axis.name));
      if (std::any_of(axes_.begin(), axes_.end(), [&](const auto& other) { return other.name.text == axis.name; })) {
        check::refuse(messages::axis_repeated, checked.name.span, {checked.name.text});
      }
      if (axis.values.empty()) {
        check::refuse(messages::axis_empty, checked.name.span, {checked.name.text});
      }
      check_values(axis, checked);
      if (checked.target == Target::name) {
        checked.id = scope_.declare(checked.name, checked.type);
      }
      axes_.push_back(std::move(checked));
    }
  }

  CheckedAxis target_of(const ast::Name& name) const {
    const check::Model& model = context_.model;
    if (const std::size_t dot = name.text.rfind('.'); dot != std::string::npos) {
      const int row = context_.resolve({name.text.substr(0, dot), name.span}, check::Names::unit);
      const int field = resolve_field(context_, model.units[row].record, {name.text.substr(dot + 1), name.span});
      return {name, Target::stat, field, row, model.fields[field].type};
    }
    const check::Symbol* symbol = context_.find(name.text);
    if (symbol != nullptr && symbol->kind == check::Names::state) {
      return {name, Target::state, symbol->id, no_id, model.fields[symbol->id].type};
    }
    if (symbol != nullptr && symbol->kind == check::Names::routine && is_plain_value(model.routines[symbol->id])) {
      return {name, Target::value, symbol->id, no_id, model.routines[symbol->id].result};
    }
    return {name};
  }

  static bool is_plain_value(const check::Routine& routine) {
    return routine.kind == check::Routine::Kind::value && routine.parameters.empty();
  }

  void check_values(const Axis& axis, CheckedAxis& checked) {
    for (const Value& value : axis.values) {
      Node node = check_value(scope_, parsed("--for " + checked.name.text, value.expression), checked.type);
      if (checked.target == Target::name) {
        checked.type = checked.values.empty() ? node.type : common_type(checked.type, node.type).value_or(checked.type);
      } else if (!is_fixed(node)) {
        check::refuse(messages::axis_not_fixed, node.span, {checked.name.text});
      }
      checked.values.push_back(std::move(node));
    }
    for (Node& node : checked.values) {
      node = coerce(scope_, std::move(node), checked.type);
    }
  }

  void require_use(const std::string& cause) const {
    for (const CheckedAxis& axis : axes_) {
      const auto reads_it = [&](const Node& node) { return reads_local(node, axis.id); };
      const auto has_reader = [&](const CheckedAxis& other) {
        return std::any_of(other.values.begin(), other.values.end(), reads_it);
      };
      if (axis.target == Target::name && !reads_it(job_.body) && std::none_of(axes_.begin(), axes_.end(), has_reader)) {
        check::refuse(make_diagnostic(messages::axis_unused, axis.name.span, {axis.name.text, cause})
                          .suggest(axis.name.text, variable_names()));
      }
    }
  }

  std::vector<std::string> variable_names() const {
    std::vector<std::string> names = context_.names_of({check::Names::state});
    for (const check::Routine& routine : context_.model.routines) {
      if (is_plain_value(routine)) {
        names.push_back(routine.name);
      }
    }
    return names;
  }

  Compilation& compilation_;
  check::Context& context_;
  check::Scope scope_;
  std::vector<CheckedAxis> axes_;
  check::Job job_;
};

}  // namespace

std::optional<Lowered> lower_grid(Compilation& compilation, const std::vector<Axis>& axes, const std::string& query) {
  Binder binder(compilation);
  return binder.check_query(axes, query) ? std::move(binder).lower() : std::nullopt;
}

std::optional<Lowered> lower_battle_grid(Compilation& compilation, const std::vector<Axis>& axes,
                                         const std::string& scenario) {
  auto staged = inventory::battle_job(compilation, scenario);
  if (!staged) {
    return std::nullopt;
  }
  compilation.diagnostics.take();  // They were reported when the battle was loaded.
  Binder binder(compilation);
  return binder.check_battle(axes, std::move(*staged)) ? std::move(binder).lower() : std::nullopt;
}

bool suits_query(Compilation& compilation, const std::vector<Axis>& axes, const std::string& query) {
  const bool suits = Binder(compilation).check_query(axes, query);
  compilation.diagnostics.take();
  return suits;
}

}  // namespace drillbook::sweep

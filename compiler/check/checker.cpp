#include "compiler/check/checker.h"

#include <algorithm>

#include "compiler/check/constants.h"
#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"
#include "compiler/check/statements.h"

namespace drillbook::check {
namespace {

Scope job_scope(Context& context, Span span) {
  Scope scope(context, context.dependencies.add("", span));
  scope.may_ask_odds = true;
  return scope;
}

Node check_question(Context& context, const ast::Expr& query) {
  Scope scope = job_scope(context, query->span);
  Node node = check_expression(scope, query);
  const Type type = settled(node.type);
  if (type.is(Is::pool)) {
    return make_node(Does::pool_sorted, list_of(type.item()), query->span, std::move(node));
  }
  return coerce(scope, std::move(node), type);
}

Named saved_as(Context& context, const ast::Declaration& declaration) {
  return context.name_of(declaration.name, declaration.name.text, declaration.assumptions);
}

}  // namespace

Checker::Checker(const link::Ruleset& ruleset, const Sources& sources, Diagnostics& diagnostics)
    : context_(ruleset, sources, diagnostics) {
  for (const link::Layer& layer : ruleset.layers) {
    context_.model.layer_bases.push_back(layer.bases);
  }
  context_.name_of({"the ruleset"}, {}, ruleset.assumptions);
  declare_names(context_);
  declare_fields(context_);
  declare_routines(context_);
  check_categories(context_);
  check_defaults(context_);
  check_units(context_);
  check_routines(context_);
  check_rules(context_);
  check_limits(context_);
  check_saved_jobs();
  choose_measure();
  check_dependencies();
}

std::optional<Job> Checker::check_query(const ast::Expr& query) {
  const std::size_t earlier_errors = context_.diagnostics.error_count();
  Job job{{"", "", query->span}};
  const bool is_sound = context_.attempt([&] { job.body = check_question(context_, query); });
  choose_measure();
  check_dependencies();
  return is_sound && context_.diagnostics.error_count() == earlier_errors ? std::optional(std::move(job))
                                                                          : std::nullopt;
}

void Checker::check_saved_jobs() {
  Model& model = context_.model;
  for_each_declared<ast::Question>(context_, [&](const ast::Question& question, const link::Declaration& declaration) {
    context_.attempt([&] {
      model.questions.push_back({saved_as(context_, declaration.syntax), check_question(context_, question.query)});
    });
  });
  for_each_declared<ast::Example>(context_, [&](const ast::Example& example, const link::Declaration& declaration) {
    Scope scope = job_scope(context_, declaration.syntax.span);
    scope.is_example = true;
    model.examples.push_back({saved_as(context_, declaration.syntax),
                              check_block(scope, example.body, declaration.syntax.name.span), Job::Kind::example});
  });
}

/// The ruleset has the say. A query has it only where the ruleset writes no distance at all.
void Checker::choose_measure() {
  const auto& uses = context_.measure_uses;
  if (has_chosen_measure_) {
    return;
  }
  const auto most = std::max_element(uses.begin(), uses.end(),
                                     [](const auto& left, const auto& right) { return left.second < right.second; });
  has_chosen_measure_ = most != uses.end();
  context_.model.measure = has_chosen_measure_ ? most->first : "cm";
  context_.attempt([&] { context_.model.measure_size = measure_length(context_, {context_.model.measure}); });
}

void Checker::check_dependencies() {
  Model& model = context_.model;
  context_.dependencies.check(context_.diagnostics);
  const auto put_in_order = [&](std::vector<int>& fields) {
    std::sort(fields.begin(), fields.end(), [&](int left, int right) {
      return context_.dependencies.rank(model.fields[left].vertex) <
             context_.dependencies.rank(model.fields[right].vertex);
    });
  };
  put_in_order(model.game_fields);
  for (Record& record : model.records) {
    put_in_order(record.all_fields);
  }
}

}  // namespace drillbook::check

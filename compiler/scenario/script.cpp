#include "compiler/scenario/script.h"

#include "compiler/check/expressions.h"
#include "compiler/check/statements.h"
#include "compiler/scenario/messages.h"
#include "compiler/syntax/parse.h"

namespace drillbook::scenario {
namespace {

using check::Does;
using check::Node;

// What a ruleset's author sees as the file, if its procedures do not fit their calls.
constexpr const char* script_name = "(setting up the scenario)";

void move_to_line(Node& node, Span line) {
  node.span = line;
  for (Node& child : node.children) {
    move_to_line(child, line);
  }
}

}  // namespace

Script::Script(check::Context& context, Sources& sources)
    : context_(context), sources_(sources), scope_(context, context.dependencies.add("", {})) {}

const check::Routine& Script::need(const std::string& routine, Span line) const {
  const check::Symbol* symbol = context_.find(routine);
  if (symbol == nullptr || symbol->kind != check::Names::routine) {
    check::refuse(messages::scenario_needs_procedure, line, {routine});
  }
  return context_.model.routines[symbol->id];
}

const ast::Block& Script::parsed(const std::string& statements) {
  const auto [entry, is_new] = parsed_.try_emplace(statements);
  if (is_new) {
    const Span file = sources_.add(script_name, "procedure set_up {\n" + statements + "\n}\n");
    entry->second =
        std::get<ast::Routine>(parse_file(sources_, file, context_.diagnostics).declarations.at(0).node).body;
  }
  return entry->second;
}

void Script::add(const std::string& statements, Given given, Span line) {
  const check::InnerNames inner(scope_);
  for (auto& [name, value] : given) {
    const int local = scope_.declare({name, line}, value.type);
    body_.children.push_back(with_id(local, make_node(Does::let, {}, line, std::move(value))));
  }
  move_to_line(body_.children.emplace_back(check_block(scope_, parsed(statements), line)), line);
}

check::Job Script::finish(const std::string& outcome, Span line) {
  Node value =
      check_value(scope_, parse_expression(sources_, sources_.add(script_name, outcome), context_.diagnostics));
  move_to_line(value, line);
  const check::Type type = value.type;
  const check::Symbol* imagine = context_.find("imagine");
  return {{},
          make_node(Does::then, type, line, std::move(body_), std::move(value)),
          check::Job::Kind::battle,
          imagine != nullptr ? imagine->id : check::no_id};
}

}  // namespace drillbook::scenario

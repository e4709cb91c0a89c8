// Specialises functions and the calls between them.
#include <utility>

#include "compiler/optimise/context.h"

namespace drillbook::optimiser {
namespace {

// Inlining adds one function's nesting to another's, and every later pass and engine recurses over the sum.
constexpr std::size_t deepest_inlining = 400;

void start_unsure_locals(Context& context) {
  const auto unsure = context.unsure_locals.find(context.frame->function);
  if (unsure != context.unsure_locals.end()) {
    for (const VariableId variable : unsure->second) {
      make_empty(context, variable);
    }
  }
}

/// A value on its way from one frame to another.
struct Passed {
  Operand value;
  Operand real;
};

template <class Operands>
std::vector<Passed> send(Context& context, const Operands& operands) {
  std::vector<Passed> passed;
  passed.reserve(operands.size());
  for (const Operand operand : operands) {
    const bool is_list = operand.is_variable() && context.source[operand.variable()].storage == Storage::list;
    const Operand value = context.value(operand);
    passed.push_back({value, is_list ? context.real(operand) : value});
  }
  return passed;
}

void accept(Context& context, const std::vector<VariableId>& variables, std::vector<Passed> passed) {
  // A list that is being passed may also be one of the targets, so several go by way of copies.
  std::size_t lists = 0;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (context.source[variables[i]].storage == Storage::list && lists++ > 0) {
      const auto is_overwritten = [&](VariableId target) {
        return context.source[target].storage == Storage::list && passed[i].real == context.list_name(target);
      };
      if (std::any_of(variables.begin(), variables.end(), is_overwritten)) {
        const VariableId spare = context.program.add_variable(Storage::list);
        context.emit(Copy{spare, std::exchange(passed[i].real, spare)});
      }
    }
  }
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (context.source[variables[i]].storage == Storage::list) {
      context.emit(Copy{context.list_name(variables[i]), passed[i].real});
      context.bind(variables[i], passed[i].value);
    } else {
      context.assign(variables[i], passed[i].value);
    }
  }
}

void inline_call(Context& context, const Call& call) {
  const Function& callee = context.source[call.function];
  context.spend(call.arguments.size() + call.results.size());
  std::vector<Passed> passed = send(context, call.arguments);

  Frame frame{call.function};
  Frame* const caller = std::exchange(context.frame, &frame);
  Bindings caller_locals = std::exchange(context.locals, Bindings(context.store));
  const std::uint64_t caller_path = context.enter_copy(reinterpret_cast<std::uintptr_t>(&call));
  start_unsure_locals(context);
  accept(context, callee.parameters, std::move(passed));
  walk(context, callee.body);
  passed = context.is_reachable ? send(context, callee.results) : std::vector<Passed>();
  context.call_path = caller_path;
  context.locals = std::move(caller_locals);
  context.frame = caller;

  if (context.is_reachable) {
    accept(context, call.results, std::move(passed));
  }
}

void keep_call(Context& context, const Call& call) {
  Call output{call.function};
  for (const Operand argument : call.arguments) {
    output.arguments.push_back(context.real(argument));
  }
  for (const VariableId result : call.results) {
    output.results.push_back(context.receiver(result));
  }
  context.emit(output);
  context.begin_era();
  context.functions_called.push_back(call.function);
  const auto& written = context.calls.globals_written(call.function);
  context.spend(written.size() / 4);
  for (const VariableId global : written) {
    if (context.globals[global]) {
      context.bind(global, std::nullopt);
    }
  }
  for (std::size_t i = 0; i < call.results.size(); ++i) {
    context.receive(call.results[i], output.results[i]);
    if (context.source[call.results[i]].storage != Storage::list) {
      context.assign(call.results[i], output.results[i]);
    }
  }
}

void start_globals(Context& context) {
  for (std::size_t number = 0; number < context.source.variables.size(); ++number) {
    const auto variable = static_cast<VariableId>(number);
    if (context.source[variable].lifetime != Lifetime::global) {
      continue;
    }
    if (context.source[variable].storage == Storage::list) {
      bind_list(context, variable, no_word, {0});
    } else if (context.source[variable].storage == Storage::word) {
      context.bind(variable, 0);
    }
  }
}

/// Gives each Leave its real label, and puts its copies in front of it.
void finish_exits(Context& context, Block& block) {
  for (Instruction& instruction : block) {
    for_each_block(instruction, [&](Block& inner) { finish_exits(context, inner); });
  }
  if (auto* leave = block.empty() ? nullptr : std::get_if<Leave>(&block.back().op)) {
    Exit& exit = context.exits[index(leave->label)];
    leave->label = exit.label;
    block.insert(block.end() - 1, exit.copies.begin(), exit.copies.end());
  }
}

Function walk_function(Context& context, FunctionId id) {
  const Function& function = context.source[id];
  Function output{function.name};
  Frame frame{id};
  context.frame = &frame;
  context.block = &output.body;
  context.restore({Bindings(context.store), Bindings(context.store), context.facts.empty_path()});
  if (id == context.source.entry) {
    start_globals(context);
  }
  start_unsure_locals(context);
  for (const VariableId parameter : function.parameters) {
    output.parameters.push_back(context.receiver(parameter));
    context.receive(parameter, output.parameters.back());
  }
  walk(context, function.body);
  for (const VariableId result : function.results) {
    output.results.push_back(context.program.add_variable(context.source[result].storage));
    if (context.is_reachable) {
      context.emit(Copy{output.results.back(), context.real(result)});
    }
  }
  finish_exits(context, output.body);
  context.frame = nullptr;
  context.block = nullptr;
  return output;
}

}  // namespace

void walk(Context& context, const Call& call) {
  const bool is_wanted = context.inlining == Inlining::everything || context.calls.is_cheap_to_inline(call.function);
  if (is_wanted && context.depth < deepest_inlining) {
    inline_call(context, call);
  } else {
    keep_call(context, call);
  }
}

Function specialise_function(Context& context, FunctionId function) {
  Function output;
  do {
    context.must_walk_again = false;
    context.loop_guesses.clear();
    output = walk_function(context, function);
  } while (context.must_walk_again);
  return output;
}

}  // namespace drillbook::optimiser

#include "compiler/optimise/context.h"

#include <utility>

#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

// Fuel is counted in instructions walked.
constexpr std::size_t base_fuel = 1'000'000;
constexpr std::size_t fuel_per_instruction = 16;
constexpr std::size_t most_fuel = 4'000'000;
constexpr std::size_t patient_share = 3;

}  // namespace

Context::Context(const Program& source, Program& output, const Limits& limits, Inlining inlining)
    : Builder(output),
      source(source),
      limits(limits),
      inlining(inlining),
      calls(source, inlining),
      fuel_(std::min(most_fuel, base_fuel + fuel_per_instruction * count_instructions(source))) {}

void Context::spend(std::size_t work) {
  spent_ += work;
  if (spent_ > fuel_ || program.variables.size() > Bindings::capacity / 2) {
    throw OutOfFuel{};
  }
}

bool Context::is_patient() const { return inlining != Inlining::hasty && spent_ < fuel_ / patient_share; }

void Context::restore(State state) {
  locals = std::move(state.locals);
  globals = std::move(state.globals);
  facts.path = std::move(state.path);
  is_reachable = true;
}

void Context::roll_back(const Checkpoint& checkpoint) {
  restore(checkpoint.state);
  open_edges.erase(open_edges.begin() + static_cast<std::ptrdiff_t>(checkpoint.open_edges), open_edges.end());
  functions_called.resize(checkpoint.functions_called);
  emitted = checkpoint.emitted;
}

std::optional<Operand> Context::binding(const State& state, VariableId variable) const {
  return (source[variable].lifetime == Lifetime::local ? state.locals : state.globals)[variable];
}

Operand Context::value(Operand source_operand) {
  if (source_operand.is_literal()) {
    return source_operand;
  }
  const VariableId variable = source_operand.variable();
  const auto bound = (source[variable].lifetime == Lifetime::local ? locals : globals)[variable];
  return bound ? *bound : load(variable);
}

Operand Context::load(VariableId variable) {
  const Variable& declared = source[variable];
  if (declared.lifetime == Lifetime::constant) {
    const auto [found, is_new] = constant_versions_.try_emplace(variable);
    if (is_new) {
      Parts parts{static_cast<Word>(declared.contents.size())};
      Range items = no_word;
      for (const Word item : declared.contents) {
        parts.emplace_back(item);
        items = hull(items, point(item));
      }
      found->second = fresh_collection(Storage::list, items, std::move(parts), variable);
    }
    return found->second;
  }
  if (declared.lifetime == Lifetime::local) {
    unsure_locals[frame->function].insert(variable);
    must_walk_again = true;
    make_empty(*this, variable);
    return *locals[variable];
  }
  const VariableId loaded = receiver(variable);
  if (declared.storage != Storage::list) {
    emit(Copy{loaded, variable});
  }
  receive(variable, loaded);
  return *globals[variable];
}

Operand Context::real(Operand source_operand) {
  const Storage storage = source_operand.is_literal() ? Storage::word : source[source_operand.variable()].storage;
  if (storage == Storage::list) {
    return real_list(*this, source_operand.variable());
  }
  return storage == Storage::word ? word(source_operand) : value(source_operand);
}

void Context::bind(VariableId variable, std::optional<Operand> value) {
  Bindings& bindings = source[variable].lifetime == Lifetime::local ? locals : globals;
  if (source[variable].storage == Storage::list) {
    const auto old = bindings[variable];
    if (old && old != value && collection(*old).home == list_name(variable)) {
      facts.path.set(old->variable(), std::nullopt);
    }
  }
  bindings.set(variable, value);
}

void Context::assign(VariableId variable, Operand value) {
  if (source[variable].lifetime == Lifetime::global) {
    emit(Copy{variable, value});
  }
  bind(variable, value);
}

VariableId Context::receiver(VariableId variable) {
  const Storage storage = source[variable].storage;
  return storage == Storage::list ? list_name(variable) : fresh(storage, {});
}

void Context::receive(VariableId variable, VariableId receiver) {
  if (source[variable].storage == Storage::list) {
    const VariableId length = fresh_word(at_least(0));
    emit(Length{length, receiver});
    bind_list(*this, variable, any_word, {length});
    return;
  }
  if (source[variable].storage == Storage::pool) {
    collections_[receiver] = {};
    measure_pool(*this, receiver, {0, limits.pool_dice});
  }
  bind(variable, receiver);
}

VariableId Context::list_name(VariableId list) {
  if (source[list].lifetime != Lifetime::local) {
    return list;
  }
  const auto [found, is_new] = frame->lists.try_emplace(list);
  if (is_new) {
    found->second = program.add_variable(Storage::list);
  }
  return found->second;
}

VariableId Context::constant_list(const std::vector<Word>& contents) {
  const auto [found, is_new] = constants_.try_emplace(contents);
  if (is_new) {
    found->second = program.add_constant(contents);
  }
  return found->second;
}

VariableId Context::fresh_collection(Storage storage, Range contents, Parts parts, VariableId home) {
  spend(parts.size() / 4);
  const VariableId variable = fresh(storage, {contents, contents});
  collections_[variable] = {std::move(parts), home};
  return variable;
}

std::uint64_t Context::enter_copy(std::uint64_t which) {
  return std::exchange(call_path, mix(call_path + 1, static_cast<Word>(which)));
}

Parts Context::parts_of(Operand value) {
  const bool is_word = value.is_literal() || program[value.variable()].storage == Storage::word;
  return is_word ? Parts{value} : collection(value).parts;
}

}  // namespace drillbook::optimiser

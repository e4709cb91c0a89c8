// Specialises If, Scope and Leave, and merges what is known where paths meet.
#include <utility>

#include "compiler/optimise/context.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

class Meeting {
 public:
  /// A condition says that the first of two edges is taken just when it holds.
  Meeting(Context& context, std::vector<Edge> edges, std::optional<Operand> condition = std::nullopt)
      : context_(context), edges_(std::move(edges)), condition_(condition) {}

  /// Goes on with what all the edges know.
  void merge() {
    if (edges_.empty()) {
      context_.is_reachable = false;
      return;
    }
    context_.restore(edges_.front().state);
    for (const VariableId value : changes(&State::path)) {
      merge_range(value);
    }
    for (const auto map : {&State::locals, &State::globals}) {
      for (const VariableId variable : changes(map)) {
        merge_binding(variable);
      }
    }
  }

 private:
  /// The keys of the first edge that are not the same on all the others.
  template <class Map>
  std::vector<VariableId> changes(Map State::* map) {
    std::vector<VariableId> keys;
    for (std::size_t i = 1; i < edges_.size(); ++i) {
      (edges_[i - 1].state.*map).find_changes(edges_[i].state.*map, keys);
    }
    context_.spend(keys.size() / 4);
    std::erase_if(keys, [&](VariableId key) { return !(edges_.front().state.*map)[key]; });
    sort_distinct(keys);
    context_.spend(keys.size() * edges_.size() / 8);
    return keys;
  }

  void merge_range(VariableId value) {
    std::optional<Range> merged = no_word;
    for (auto edge = edges_.begin(); edge != edges_.end() && merged; ++edge) {
      const auto range = edge->state.path[value];
      merged = range ? std::optional(hull(*merged, *range)) : std::nullopt;
    }
    context_.facts.path.set(value, merged);
  }

  void merge_binding(VariableId variable) {
    std::vector<Operand> values;
    for (const Edge& edge : edges_) {
      const auto value = context_.binding(edge.state, variable);
      if (!value) {
        context_.bind(variable, std::nullopt);
        return;
      }
      values.push_back(*value);
    }
    const bool is_word = context_.source[variable].storage == Storage::word;
    context_.bind(variable, is_word ? merge_words(values) : merge_collections(variable, values));
  }

  static bool all_same(const std::vector<Operand>& values) {
    return std::all_of(values.begin(), values.end(), [&](Operand value) { return value == values.front(); });
  }

  Operand merge_words(std::vector<Operand> words) {
    if (all_same(words)) {
      return words.front();
    }
    Value merged{no_word, no_word, {}, context_.facts.common_drift(words)};
    for (std::size_t i = 0; i < words.size(); ++i) {
      merged.range = hull(merged.range, context_.facts.range(words[i], edges_[i].state.path));
      words[i] = context_.facts.settled(words[i], edges_[i].state.path);
      merged.anywhere = hull(merged.anywhere, context_.facts.anywhere(words[i]));
    }
    if (merged.range.is_point()) {
      return merged.range.low;
    }
    if (condition_) {
      merged.definition = Selected{*condition_, words.front(), words.back()};
    }
    return copy_on_edges(context_.fresh(Storage::word, merged), words);
  }

  Operand merge_collections(VariableId variable, const std::vector<Operand>& values) {
    Range contents = no_word;
    std::size_t known = context_.collection(values.front()).parts.size();
    for (const Operand value : values) {
      contents = hull(contents, context_.facts[value.variable()].range);
      known = std::min(known, context_.collection(value).parts.size());
    }
    context_.spend(known * values.size() / 8);
    Parts parts;
    for (std::size_t part = 0; part < known; ++part) {
      parts.push_back(merge_part(values, part, part == 0 || known <= short_list + 1));
    }
    if (context_.source[variable].storage == Storage::list) {
      return context_.fresh_collection(Storage::list, contents, std::move(parts), context_.list_name(variable));
    }
    return copy_on_edges(context_.fresh_collection(Storage::pool, contents, std::move(parts)), values);
  }

  std::optional<Operand> merge_part(const std::vector<Operand>& values, std::size_t part, bool is_worth_copies) {
    std::vector<Operand> words;
    for (const Operand value : values) {
      const auto word = context_.collection(value).parts[part];
      if (!word) {
        return std::nullopt;
      }
      words.push_back(*word);
    }
    return is_worth_copies || all_same(words) ? std::optional(merge_words(words)) : std::nullopt;
  }

  VariableId copy_on_edges(VariableId to, const std::vector<Operand>& values) {
    context_.spend(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      edges_[i].copies->push_back({Copy{to, values[i]}, context_.site});
    }
    return to;
  }

  Context& context_;
  std::vector<Edge> edges_;
  std::optional<Operand> condition_;
};

/// The state at the start of one arm, unless it can never be taken.
std::optional<State> entering(Context& context, const State& before, Operand condition, bool holds) {
  context.restore(before);
  return context.facts.assume(condition, holds) ? std::optional(context.state()) : std::nullopt;
}

}  // namespace

void walk(Context& context, const If& branch) {
  const Operand condition = context.word(branch.condition);
  if (condition.is_literal()) {
    walk(context, condition.literal() != 0 ? branch.then : branch.otherwise);
    return;
  }
  const State before = context.state();
  auto if_true = entering(context, before, condition, true);
  auto if_false = entering(context, before, condition, false);
  if (!if_true || !if_false) {
    context.restore(if_true.value_or(if_false.value_or(before)));
    walk(context, if_true ? branch.then : branch.otherwise);
    return;
  }
  If output{condition};
  std::vector<Edge> edges;
  const auto walk_arm = [&](State start, const Block& arm, Block& into) {
    context.restore(std::move(start));
    into = walk_apart(context, arm);
    if (context.is_reachable) {
      edges.push_back({context.state(), &into});
    }
  };
  walk_arm(std::move(*if_true), branch.then, output.then);
  walk_arm(std::move(*if_false), branch.otherwise, output.otherwise);
  Meeting(context, std::move(edges), condition).merge();
  if (!output.then.empty() || !output.otherwise.empty()) {
    context.emit(std::move(output));
  }
}

void walk(Context& context, const Scope& scope) {
  const Label label = context.frame->labels[scope.label] = context.fresh_label();
  const std::size_t first_edge = context.open_edges.size();
  close_region(context, label, walk_apart(context, scope.body), first_edge, false);
}

void walk(Context& context, const Leave& leave) {
  const Label label = context.frame->labels.at(leave.label);
  context.emit(Leave{static_cast<Label>(context.exits.size())});
  context.exits.push_back({label, {}});
  context.open_edges.emplace_back(label, Edge{context.state(), &context.exits.back().copies});
  context.is_reachable = false;
}

void close_region(Context& context, Label label, Block body, std::size_t first_edge, bool repeats) {
  auto& open = context.open_edges;
  context.spend((open.size() - first_edge) / 8);
  std::vector<Edge> edges;
  auto kept = open.begin() + static_cast<std::ptrdiff_t>(first_edge);
  for (auto next = kept; next != open.end(); ++next) {
    if (next->first == label) {
      edges.push_back(std::move(next->second));
    } else {
      std::iter_swap(kept++, next);
    }
  }
  open.erase(kept, open.end());
  if (repeats) {
    Meeting(context, std::move(edges)).merge();
    context.emit(Loop{label, std::move(body)});
    return;
  }
  if (!edges.empty()) {
    if (context.is_reachable) {
      edges.push_back({context.state(), &body});
    }
    Meeting(context, std::move(edges)).merge();
  }
  if (!body.empty()) {
    context.emit(Scope{label, std::move(body)});
  }
}

}  // namespace drillbook::optimiser

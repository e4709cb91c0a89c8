// Where an expression stands: the names that it sees and what it may do.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/check/context.h"

namespace drillbook::check {

struct Scope {
  Scope(Context& context, int vertex, std::string pure_place = {})
      : context(context), model(context.model), vertex(vertex), pure_place(std::move(pure_place)) {}

  /// Makes a local visible by its own name.
  void show(int local) { names.emplace_back(model.locals[local].name, local); }
  int declare(const ast::Name& name, Type type, bool is_mutable = false);
  /// no_id if there is none. Refuses quietly if its `let` was refused.
  int find_local(const std::string& name) const;
  Node read_local(int local, Span span) const;
  void set_self(int record);
  void use(int used_vertex, Span where) { context.dependencies.use(vertex, used_vertex, where); }
  /// Notes something that only a procedure may do. `what` is such as "roll dice".
  void act(Span where, const std::string& what);

  Context& context;
  Model& model;
  int vertex;
  std::string pure_place;  // Such as "a value". Empty where dice and changes are allowed.
  std::vector<std::pair<std::string, int>> names;
  std::vector<std::string> facts;  // What is known not to be none; see narrowing.h.
  int self = no_id;
  int rule = no_id;
  std::optional<Type> returns = Type();  // Absent until the first `return` of a routine that states no type.
  bool rounds_result = false;
  bool returned_ratio = false;
  int result_local = no_id;
  bool changes_result = false;
  bool sees_printed_stats = false;
  bool may_ask_odds = false;
  bool is_inside_odds = false;
  bool is_example = false;
  bool is_army_list = false;  // What a unit may not take is then told in the verdict, with every other problem.
  bool is_trial = false;      // It only asks whether an expression would pass, so no refusal may be reported.
  int loops = 0;
  int refused_statements = 0;
};

/// Puts a variable back as it was, however the block ends.
template <class T>
class Restore {
 public:
  explicit Restore(T& variable) : variable_(variable), saved_(variable) {}
  Restore(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Restore(const Restore&) = delete;
  Restore& operator=(const Restore&) = delete;
  ~Restore() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

/// Forgets the names that are declared while it lasts.
class InnerNames {
 public:
  explicit InnerNames(Scope& scope) : scope_(scope), first_(scope.names.size()) {}
  InnerNames(const InnerNames&) = delete;
  InnerNames& operator=(const InnerNames&) = delete;
  ~InnerNames() { scope_.names.resize(first_); }

  std::size_t first() const { return first_; }

 private:
  Scope& scope_;
  std::size_t first_;
};

}  // namespace drillbook::check

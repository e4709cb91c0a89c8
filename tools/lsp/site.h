// What can be seen from one place in a file.
//
// A declaration that is being typed is seldom whole, and the compiler keeps nothing of a broken one. So its words are
// followed from its start to the place, and the checker is asked about each piece that names a local.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "compiler/check/scope.h"
#include "tools/lsp/words.h"
#include "tools/lsp/workspace.h"

namespace drillbook::lsp {

class Site {
 public:
  /// `file` is a whole file among the sources of the analysis, which must have a checker.
  Site(Analysis& analysis, Span file, std::uint32_t offset);

  /// The declaration's words so far, from its keyword, or from `amend`.
  const Words& words() const { return lead_.words; }
  Lead::Within within() const { return lead_.within; }
  /// The innermost open bracket, as a position in `words`.
  std::optional<std::size_t> opener() const;
  std::size_t depth() const { return frames_.size(); }
  bool is_in_parameters() const;
  bool holds_effects() const;

  /// The type of the operand, such as `a.b(c)`, that ends just before the word at `end`.
  check::Type type_before(std::size_t end);
  /// The declaration that such an operand names, if it is no more than a name.
  const check::Symbol* symbol_before(std::size_t end) const;

  check::Context& context;
  check::Scope scope;
  Span name;  // The letters around the place.

 private:
  struct Frame {
    std::size_t opener = 0;
    std::size_t names_before = 0;
  };

  void enter_declaration();
  void follow(std::size_t at);
  void open(std::size_t at);
  void bind(std::size_t at);
  void aim(std::size_t at);
  void adopt(const check::Symbol* owner);
  void declare(const Word& word, const check::Type& type);
  std::size_t operand_start(std::size_t end) const;
  check::Type type_of(std::size_t begin, std::size_t end);
  check::Type type_of(const ast::Expr& expression);
  check::Type written_type(std::size_t at);

  Lead lead_;
  std::vector<Frame> frames_;
  std::optional<std::size_t> names_before_loop_;
  std::vector<std::pair<std::size_t, std::size_t>> aims_;  // The depth of each effect in hand, and the names before it.
};

}  // namespace drillbook::lsp

// Gathers an army's limits, each with the kinds of force that it holds in, and writes each once.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tools/translate/model.h"

namespace drillbook::translate {

struct Draft {
  std::string title;
  std::string body;          // A quota or a `require`; or for a unit, a test of `$`.
  std::string message = {};  // For a unit. With none, `army` gives the two numbers that the test compares.
  std::string when = {};
  bool is_for_each_force = false;
  const Node* node = nullptr;  // The entry, if it is a test of a unit.
  std::string refusal = {};    // If only buying the option can break it: the words for its `only if`.

  bool operator==(const Draft&) const = default;
};

class LimitBook {
 public:
  LimitBook(Package& package, Army& army) : package_(package), army_(army) {}

  /// Only within one of the next two.
  void add(Draft draft) { drafts_.push_back(std::move(draft)); }
  /// Runs `work` once, or for each kind of force if what it finds depends on that.
  void in_any_force(const std::function<void()>& work);
  void in_force(const Element& kind, const std::function<void()>& work);

  std::string write();

 private:
  /// No kinds means all.
  void file(Draft draft, const Elements& kinds);
  void write_limit(const Draft& draft, const Elements& kinds);
  std::string is_among_kinds(const Elements& kinds, bool is_for_each_force) const;

  struct UnitTest {
    Draft draft;
    Elements kinds;
    std::vector<const Node*> units;
  };

  Package& package_;
  Army& army_;
  std::vector<Draft> drafts_;
  std::map<std::string, UnitTest> unit_tests_;
  std::set<std::string> written_;
  std::string text_;
};

}  // namespace drillbook::translate

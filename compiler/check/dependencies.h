// Who uses whom: finds circles, and procedures with side effects that are called where none may be.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/source/diagnostics.h"

namespace drillbook::check {

class Dependencies {
 public:
  int add(std::string name, Span span);
  void use(int user, int used, Span where);
  /// The vertex rolls dice, decides or changes state there.
  void act(int vertex, Span where);
  /// `place`, such as "a value", may use the vertex only if it never acts.
  void use_purely(int used, Span where, std::string place);

  /// Reports on all that was added since the last call.
  void check(Diagnostics& diagnostics);
  /// Whether the first uses the second, however indirectly.
  bool reaches(int user, int used) const;
  /// After `check`: whatever a vertex uses ranks below it.
  int rank(int vertex) const { return vertices_[vertex].rank; }

 private:
  struct Use {
    int used;
    Span where;
  };
  struct Vertex {
    enum class Stage : std::uint8_t { unseen, open, closed };
    std::string name;
    Span span;
    std::vector<Use> uses;
    Span action;
    Stage stage = Stage::unseen;
    int rank = 0;
    int height = 0;
    bool is_in_reported_circle = false;
  };
  struct PureUse {
    Use use;
    std::string place;
  };
  struct Visit {
    int vertex;
    std::size_t next_use = 0;
  };

  void search_from(int root, Diagnostics& diagnostics);
  void close(Vertex& vertex, Diagnostics& diagnostics);
  void report_circle(const std::vector<Visit>& path, int start, Diagnostics& diagnostics);

  std::vector<Vertex> vertices_;
  std::vector<PureUse> pure_uses_;
  int next_rank_ = 0;
};

}  // namespace drillbook::check

#include "compiler/check/dependencies.h"

#include <algorithm>

#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

// Later phases recurse along calls.
constexpr int longest_call_chain = 2000;
constexpr std::size_t most_steps_quoted = 8;

}  // namespace

int Dependencies::add(std::string name, Span span) {
  vertices_.push_back({std::move(name), span});
  return static_cast<int>(vertices_.size()) - 1;
}

void Dependencies::use(int user, int used, Span where) { vertices_[user].uses.push_back({used, where}); }

void Dependencies::act(int vertex, Span where) {
  if (vertices_[vertex].action == Span{}) {
    vertices_[vertex].action = where;
  }
}

void Dependencies::use_purely(int used, Span where, std::string place) {
  pure_uses_.push_back({{used, where}, std::move(place)});
}

void Dependencies::check(Diagnostics& diagnostics) {
  for (std::size_t root = 0; root < vertices_.size(); ++root) {
    if (vertices_[root].stage == Vertex::Stage::unseen) {
      search_from(static_cast<int>(root), diagnostics);
    }
  }
  for (const auto& [use, place] : pure_uses_) {
    const Vertex& used = vertices_[use.used];
    if (used.action != Span{}) {
      diagnostics.report(messages::calls_what_acts, use.where, {used.name, place}).also(used.action, "it does so here");
    }
  }
  pure_uses_.clear();
}

bool Dependencies::reaches(int user, int used) const {
  std::vector<bool> is_seen(vertices_.size());
  for (std::vector<int> waiting{user}; !waiting.empty() && !is_seen[used];) {
    const Vertex& vertex = vertices_[waiting.back()];
    waiting.pop_back();
    for (const Use& use : vertex.uses) {
      if (!is_seen[use.used]) {
        is_seen[use.used] = true;
        waiting.push_back(use.used);
      }
    }
  }
  return is_seen[used];
}

void Dependencies::search_from(int root, Diagnostics& diagnostics) {
  std::vector<Visit> path{{root}};
  vertices_[root].stage = Vertex::Stage::open;
  while (!path.empty()) {
    Vertex& vertex = vertices_[path.back().vertex];
    if (path.back().next_use == vertex.uses.size()) {
      close(vertex, diagnostics);
      path.pop_back();
      continue;
    }
    const int used = vertex.uses[path.back().next_use++].used;
    if (vertices_[used].stage == Vertex::Stage::unseen) {
      vertices_[used].stage = Vertex::Stage::open;
      path.push_back({used});
    } else if (vertices_[used].stage == Vertex::Stage::open && !vertices_[used].is_in_reported_circle) {
      report_circle(path, used, diagnostics);
    }
  }
}

void Dependencies::close(Vertex& vertex, Diagnostics& diagnostics) {
  for (const Use& use : vertex.uses) {
    const Vertex& used = vertices_[use.used];
    vertex.height = std::max(vertex.height, used.height + 1);
    if (vertex.action == Span{}) {
      vertex.action = used.action;
    }
  }
  if (vertex.height == longest_call_chain + 1) {
    diagnostics.report(messages::calls_too_deep, vertex.span, {vertex.name, std::to_string(longest_call_chain)});
  }
  vertex.stage = Vertex::Stage::closed;
  vertex.rank = next_rank_++;
}

void Dependencies::report_circle(const std::vector<Visit>& path, int start, Diagnostics& diagnostics) {
  auto step = std::find_if(path.begin(), path.end(), [&](const Visit& visit) { return visit.vertex == start; });
  std::string chain;
  std::vector<Related> steps;
  for (; step != path.end(); ++step) {
    Vertex& vertex = vertices_[step->vertex];
    vertex.is_in_reported_circle = true;
    const Use& use = vertex.uses[step->next_use - 1];
    if (steps.size() < most_steps_quoted) {
      chain += vertex.name + " -> ";
      steps.push_back({use.where, vertex.name + " uses " + vertices_[use.used].name + " here"});
    } else if (steps.size() == most_steps_quoted && !chain.ends_with("... -> ")) {
      chain += "... -> ";
    }
  }
  const std::string& name = vertices_[start].name;
  Diagnostic& circle = diagnostics.report(messages::circular_use, steps.front().span, {name, chain + name});
  circle.related.assign(steps.begin() + 1, steps.end());
}

}  // namespace drillbook::check

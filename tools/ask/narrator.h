// Turns the notes and dice of one run into what a player would say while making it.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "compiler/lower/legend.h"
#include "runtime/sample/hooks.h"

namespace drillbook::ask {

struct Story {
  struct Line {
    std::size_t depth = 0;
    std::string text;
  };
  std::vector<Line> lines;
  bool cut_short = false;
};

class Narrator : public sample::Listener {
 public:
  Narrator(const Legend& legend, const Sources& sources, FractionLookup fractions, std::size_t most_lines);

  void note(ir::Site site, const Words& words) override;
  void dice(const sample::DiceEvent& event) override;

  /// Since the last `expect`. If that tells nothing, it tests an earlier result, so this is the last that was told.
  const Story& story() const { return story_.lines.empty() ? earlier_story_ : story_; }

 private:
  /// A procedure or trigger that is under way.
  struct Frame {
    std::string heading;
    bool is_told = false;
    std::map<std::string, std::string> workings;  // The last sentence told, by its subject.
  };

  struct Working {
    std::string base;
    std::vector<std::string> steps;
  };

  void follow(const Remark& remark, const std::string& text);
  void close_frame(const std::string& text);
  void finish_working(const std::string& text);
  void tell(std::string text);
  void add_line(std::size_t depth, std::string text);
  std::string cited(const std::string& text, Span span) const;
  void start_afresh();

  const Legend& legend_;
  const Sources& sources_;
  FractionLookup fractions_;
  std::size_t most_lines_;
  Story story_;
  Story earlier_story_;
  std::vector<Frame> frames_;  // The first is the run itself, and has no heading.
  std::vector<Working> workings_;
};

}  // namespace drillbook::ask

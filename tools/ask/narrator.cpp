#include "tools/ask/narrator.h"

#include <fmt/format.h>

#include <utility>

#include "tools/ask/dice_talk.h"

namespace drillbook::ask {

Narrator::Narrator(const Legend& legend, const Sources& sources, FractionLookup fractions, std::size_t most_lines)
    : legend_(legend), sources_(sources), fractions_(std::move(fractions)), most_lines_(most_lines) {
  start_afresh();
}

void Narrator::note(ir::Site site, const Words& words) {
  const Remark& remark = legend_[site];
  if (remark.kind == Remark::Kind::expects) {
    start_afresh();
  } else if (!story_.cut_short) {
    follow(remark, legend_.tell(site, words, fractions_));
  }
}

void Narrator::dice(const sample::DiceEvent& event) {
  if (!story_.cut_short) {
    tell(talk_through(event, legend_));
  }
}

void Narrator::follow(const Remark& remark, const std::string& text) {
  switch (remark.kind) {
    case Remark::Kind::opens: frames_.push_back({text}); break;
    case Remark::Kind::closes: close_frame(text); break;
    case Remark::Kind::line:
    case Remark::Kind::report: tell(text); break;
    case Remark::Kind::cited: tell(cited(text, remark.span)); break;
    case Remark::Kind::working: workings_.emplace_back(); break;
    case Remark::Kind::base:
      if (!workings_.empty()) {
        workings_.back().base = text;
      }
      break;
    case Remark::Kind::step:
      if (workings_.empty()) {
        tell(cited(text, remark.span));
      } else {
        workings_.back().steps.push_back(cited(text, remark.span));
      }
      break;
    case Remark::Kind::worked: finish_working(text); break;
    case Remark::Kind::place:
    case Remark::Kind::failure:
    case Remark::Kind::expects: break;
  }
}

void Narrator::close_frame(const std::string& text) {
  if (frames_.size() == 1) {
    return;
  }
  if (frames_.back().is_told) {
    tell(text);
  }
  frames_.pop_back();
}

void Narrator::finish_working(const std::string& text) {
  if (workings_.empty()) {
    return;
  }
  Working working = std::move(workings_.back());
  workings_.pop_back();
  const std::string subject = text.substr(0, text.rfind(" is "));
  auto& told = frames_.back().workings;
  if (working.steps.empty()) {
    told.erase(subject);
    return;
  }
  if (!working.base.empty()) {
    working.steps.insert(working.steps.begin(), working.base + " to start with");
  }
  const std::string sentence = fmt::format("{}: {}", text, fmt::join(working.steps, ", "));
  if (std::exchange(told[subject], sentence) != sentence) {
    tell(sentence);
  }
}

/// A heading waits until there is something to put under it.
void Narrator::tell(std::string text) {
  if (text.empty()) {
    return;
  }
  for (std::size_t depth = 1; depth < frames_.size(); ++depth) {
    if (!std::exchange(frames_[depth].is_told, true)) {
      add_line(depth - 1, frames_[depth].heading);
    }
  }
  add_line(frames_.size() - 1, std::move(text));
}

void Narrator::add_line(std::size_t depth, std::string text) {
  story_.cut_short = story_.lines.size() == most_lines_;
  if (!story_.cut_short) {
    story_.lines.push_back({depth, std::move(text)});
  }
}

std::string Narrator::cited(const std::string& text, Span span) const {
  return span.file == 0 ? text : fmt::format("{} ({})", text, citation(span, sources_));
}

void Narrator::start_afresh() {
  if (!story_.lines.empty()) {
    earlier_story_ = std::exchange(story_, {});
  }
  frames_.assign(1, Frame{});
  workings_.clear();
}

}  // namespace drillbook::ask

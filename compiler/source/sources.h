// The text of every file that a job has read, and places within it.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook {

/// Bytes `begin` up to `end` of one file. File 0 is nowhere: it has no name and no text.
struct Span {
  std::uint32_t file = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool operator==(const Span&) const = default;
};

inline bool covers(Span outer, Span inner) {
  return outer.file == inner.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

/// Both count from 1, and columns count letters, not bytes.
struct Position {
  int line = 1;
  int column = 1;
};

class Sources {
 public:
  Sources();

  /// `text` must be valid UTF-8. Returns the span of the whole file. Views of earlier files stay valid.
  Span add(std::string name, std::string text);

  const std::string& name(Span span) const;
  std::string_view text(Span span) const;
  Position position(Span span) const;
  /// The whole line on which the span begins, without its line end.
  Span line(Span span) const;
  /// Where `part` lies, given that it is a view into `text(within)`.
  Span span_of(std::string_view part, Span within) const;

 private:
  struct File {
    std::string name;
    std::string text;
    std::vector<std::uint32_t> line_starts;
  };
  std::deque<File> files_;
};

}  // namespace drillbook

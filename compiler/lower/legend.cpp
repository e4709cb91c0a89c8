#include "compiler/lower/legend.h"

#include <span>

#include "compiler/lower/messages.h"
#include "compiler/lower/remarks.h"

namespace drillbook {
namespace {

using Looks = Shape::Kind;
/// One operand's words: a single word, or a list's items.
using Part = std::span<const ir::Word>;

/// Reads values back out of the layout that lowering.h describes.
class Reader {
 public:
  Reader(const Legend& legend, const FractionLookup& fractions) : legend_(legend), fractions_(fractions) {}

  std::vector<Datum> read_all(const std::vector<Shape>& shapes, const Words& words) const {
    std::vector<Datum> data;
    Part rest = words;
    for (const Shape& shape : shapes) {
      std::vector<Part> parts;
      for (const ir::Storage storage : lower::layout_of(shape)) {
        const bool is_list = storage == ir::Storage::list;
        parts.push_back(rest.subspan(is_list ? 1 : 0, is_list ? rest.front() : 1));
        rest = rest.subspan(parts.back().size() + (is_list ? 1 : 0));
      }
      data.push_back(read(shape, parts));
    }
    return data;
  }

 private:
  Datum read(const Shape& shape, std::span<const Part> parts) const {
    using Is = Datum::Kind;
    const auto word = [&](std::size_t part) { return parts[part].front(); };
    switch (shape.kind) {
      case Looks::nothing: return {};
      case Looks::integer: return {Is::number, word(0)};
      case Looks::truth: return {Is::truth, word(0)};
      case Looks::ratio: return {Is::number, mpq_class(word(0), word(1))};
      case Looks::fraction: return {Is::number, fractions_(word(0))};
      case Looks::distance: return {Is::distance, mpq_class(word(0), word(1)) / legend_.measure_size, legend_.measure};
      case Looks::choice: return {Is::choice, word(0), shape.names[word(0)]};
      case Looks::text: return {Is::text, 0, legend_.text(word(0))};
      case Looks::label: return {Is::text, 0, read_label(parts[0])};
      case Looks::optional: return word(0) != 0 ? read(shape.parts[0], parts.subspan(1)) : Datum();
      case Looks::list: return read_list(shape.parts[0], parts);
      case Looks::record: break;
    }
    Datum record{Is::record, 0, {}, {}, shape.names};
    for (const Shape& field : shape.parts) {
      record.items.push_back(read(field, parts));
      parts = parts.subspan(lower::layout_of(field).size());
    }
    return record;
  }

  std::string read_label(Part words) const {
    const std::string& army = legend_.text(words[0]);
    return (army.empty() ? "" : army + " ") + legend_.text(words[1]) +
           (words[2] > 1 ? " #" + std::to_string(words[2]) : "");
  }

  Datum read_list(const Shape& item, std::span<const Part> columns) const {
    Datum list{Datum::Kind::list};
    const lower::Layout layout = lower::layout_of(item);
    for (std::size_t i = 0; i < columns.front().size(); ++i) {
      std::vector<Part> parts;
      auto column = columns.begin();
      for (const ir::Storage storage : layout) {
        const Part first = *column++;
        const ir::Word begin = i == 0 ? 0 : first[i - 1];
        parts.push_back(storage == ir::Storage::word ? first.subspan(i, 1)
                                                     : column++->subspan(begin, first[i] - begin));
      }
      list.items.push_back(read(item, parts));
    }
    return list;
  }

  const Legend& legend_;
  const FractionLookup& fractions_;
};

std::string die_name(ir::Die die) { return die > 0 ? "d" + std::to_string(die) : "custom die"; }

std::string faces_text(const Words& faces) {
  std::string text;
  for (const ir::Word face : faces) {
    text += (text.empty() ? "" : ", ") + std::to_string(face);
  }
  return text;
}

}  // namespace

std::string citation(Span span, const Sources& sources) {
  const std::string& path = sources.name(span);
  return path.substr(path.find_last_of('/') + 1) + ":" + std::to_string(sources.position(span).line);
}

ir::Word Legend::add_text(const std::string& text) {
  const auto written = written_texts.find(text);
  return written ? *written : std::ssize(written_texts.all()) + added_texts.add(text);
}

const std::string& Legend::text(ir::Word number) const {
  const ir::Word written = std::ssize(written_texts.all());
  return number < written ? written_texts[number] : added_texts[number - written];
}

Datum Legend::read_outcome(const Words& words, const FractionLookup& fractions) const {
  return Reader(*this, fractions).read_all({outcome}, words).front();
}

std::vector<Datum> Legend::read(ir::Site site, const Words& words, const FractionLookup& fractions) const {
  return Reader(*this, fractions).read_all((*this)[site].shapes, words);
}

std::string Legend::tell(ir::Site site, const Words& words, const FractionLookup& fractions) const {
  const std::vector<std::string>& pieces = (*this)[site].pieces;
  std::string text = pieces.front();
  std::size_t next = 1;
  for (const Datum& datum : read(site, words, fractions)) {
    text += to_text(datum) + pieces[next++];
  }
  return text;
}

Diagnostic Legend::explain(const Fault& fault, const Limits& limits, const FractionLookup& fractions) const {
  const Remark& remark = (*this)[fault.site];
  const auto say = [&](const Message& message, const std::vector<std::string>& arguments = {}) {
    return make_diagnostic(message, remark.span, arguments);
  };
  const auto past = [&](const Message& message, std::int64_t limit) { return say(message, {std::to_string(limit)}); };
  switch (fault.kind) {
    case Fault::Kind::overflow: return say(messages::overflow);
    case Fault::Kind::division_by_zero: return say(messages::division_by_zero);
    case Fault::Kind::outside_list: return say(messages::lost_track);
    case Fault::Kind::too_many_steps: return past(messages::too_many_steps, limits.steps);
    case Fault::Kind::too_many_dice: return past(messages::too_many_dice, limits.pool_dice);
    case Fault::Kind::too_many_items: return past(messages::too_many_items, limits.list_items);
    case Fault::Kind::never_ends: return say(messages::never_ends);
    case Fault::Kind::too_many_states: return past(messages::too_many_states, limits.solver_states);
    case Fault::Kind::too_much_memory: return past(messages::too_much_memory, limits.solver_bytes >> 20);
    case Fault::Kind::dice_missing: return say(messages::dice_missing, {die_name(fault.words[0])});
    case Fault::Kind::dice_left_over: return say(messages::dice_left_over, {faces_text(fault.words)});
    case Fault::Kind::face_impossible:
      return say(messages::face_impossible, {std::to_string(fault.words[0]), die_name(fault.words[1])});
    case Fault::Kind::interrupted: return say(messages::interrupted);
    case Fault::Kind::failed: break;
  }
  std::vector<std::string> arguments;
  if (remark.pieces.empty()) {
    for (const Datum& datum : read(fault.site, fault.words, fractions)) {
      arguments.push_back(to_text(datum));
    }
  } else {
    arguments.push_back(tell(fault.site, fault.words, fractions));
  }
  Diagnostic diagnostic = say(*remark.message, arguments);
  diagnostic.related = remark.related;
  return diagnostic;
}

}  // namespace drillbook

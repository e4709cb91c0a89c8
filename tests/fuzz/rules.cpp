// Bytes through decoding, the parser, the formatter, the linker and the checker.
// An input is game.drill, then perhaps a variant to stack on it, then perhaps table.csv.
#include "compiler/source/read_file.h"
#include "tests/fuzz/target.h"
#include "tools/format/encoding.h"
#include "tools/format/format.h"

namespace drillbook::fuzz {
namespace {

void lay_out(std::string_view bytes) {
  const auto text = decode_text(bytes);
  if (!text) {
    return;
  }
  require(is_utf8(*text) && text->find('\r') == text->npos, "decoding gives UTF-8 with plain line ends");
  Sources sources;
  Diagnostics diagnostics;
  const auto once = format::format_file(sources, sources.add("game.drill", *text), diagnostics);
  const std::string told = rendered(diagnostics.take(), sources);
  if (!once) {
    require(told.find("it has mistakes") != told.npos, "whatever parses can be laid out:\n" + told);
    return;
  }
  if (*once != *text) {
    require(format::format_file(sources, sources.add("game.drill", *once), diagnostics) == once,
            "laying out twice is as laying out once");
  }
  if (const auto saved = format::encode_like(bytes, *once)) {
    require(decode_text(*saved) == once, "what is laid out and saved reads back the same");
  }
}

}  // namespace

bool fuzz_rules(std::string_view input) {
  const auto files = files_in(input, 3);
  lay_out(files[0]);

  link::Request request = scratch_request(write_scratch("game.drill", files[0]));
  const auto variant = write_scratch("variant.drill", files[1]);
  if (!files[1].empty()) {
    request.variants.push_back(variant.string());
  }
  write_scratch("table.csv", files[2]);
  Compilation compilation;
  const bool is_loaded = compilation.load(request);
  require_told(is_loaded, compilation);
  return is_loaded;
}

}  // namespace drillbook::fuzz

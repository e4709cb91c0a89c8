#include "tests/fuzz/seeds.h"

#include <algorithm>
#include <set>

#include "compiler/source/read_file.h"
#include "runtime/ir/serialise.h"
#include "tests/engines/random_ruleset.h"
#include "tools/archive/zip.h"
#include "tools/cluster/checkpoint.h"
#include "tools/format/encoding.h"

namespace drillbook::fuzz {
namespace {

constexpr std::size_t largest_seed = 5000;

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

struct CutFile {
  std::string declarations;
  std::vector<Texts> examples;  // The lines between the braces of each.
};

CutFile cut_examples(const std::string& text) {
  CutFile file;
  bool is_in_example = false;
  for (const std::string& line : lines_in(text)) {
    if (line.starts_with("example ") && line.ends_with('{')) {
      is_in_example = true;
      file.examples.emplace_back();
    } else if (is_in_example && line == "}") {
      is_in_example = false;
    } else if (is_in_example) {
      file.examples.back().push_back(line);
    } else if (!line.empty() && !line.starts_with('#')) {
      file.declarations += line + "\n";
    }
  }
  return file;
}

std::string as_example(const Texts& lines) {
  std::string text = "example \"Cut\" {\n";
  for (const std::string& line : lines) {
    text += line + "\n";
  }
  return text + "}\n";
}

/// Examples never reach the optimiser. This rolls the dice that one scripts, and asks which of its tests hold.
std::string as_question(const Texts& lines) {
  std::string text = "procedure cut -> [bool] {\n  var held: [bool] = []\n";
  for (const std::string& line : lines) {
    const std::string_view words = trimmed(line);
    if (words.starts_with("dice ") || has(line, "refusal of") || has(line, "chance(") || has(line, "mean(")) {
      continue;
    }
    text += words.starts_with("expect ") ? "  held.add(" + std::string(words.substr(7)) + ")\n" : line + "\n";
  }
  return text + "  return held\n}\nquestion \"Cut\": cut()\n";
}

void add_quoted_words(std::set<std::string>& words, std::string_view text, char quote) {
  for (auto open = text.find(quote); open != text.npos; open = text.find(quote, open + 1)) {
    const std::string_view word = text.substr(open + 1, text.find(quote, open + 1) - open - 1);
    if (!word.empty() && word.find_first_of(" \n\\\"") == word.npos) {
      words.emplace(word);
    }
  }
}

}  // namespace

std::filesystem::path project_path(const std::string& relative) {
  return std::filesystem::path(DRILLBOOK_SOURCE_DIR) / relative;
}

std::string project_file(const std::string& relative) { return bytes_of_file(project_path(relative)).value(); }

Texts project_files(const std::string& folder) {
  std::set<std::filesystem::path> paths;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(project_path(folder), ignored)) {
    if (entry.is_regular_file()) {
      paths.insert(entry.path());
    }
  }
  Texts texts;
  texts.reserve(paths.size());
  for (const auto& path : paths) {
    texts.push_back(bytes_of_file(path).value_or(""));
  }
  return texts;
}

Texts lines_in(std::string_view text) {
  Texts lines;
  for (std::size_t at = 0; at <= text.size(); at += lines.back().size() + 1) {
    lines.emplace_back(text.substr(at, text.find('\n', at) - at));
  }
  return lines;
}

Texts rules_seeds() {
  Texts seeds = project_files("tests/fuzz/seeds/rules");
  seeds.push_back(format::encode_like(std::string_view("\xFF\xFEx\0\r\0\n\0", 8), "value café -> int = 1\n").value());
  for (const char* folder : {"tests/language", "tests/diagnostics", "stdlib"}) {
    for (std::string& text : project_files(folder)) {
      if (text.size() < largest_seed && !has(text, "import battlefield") && !has(text, "battlefield/")) {
        seeds.push_back(std::move(text));
      }
    }
  }
  return seeds;
}

Texts engines_seeds() {
  Texts seeds = project_files("tests/fuzz/seeds/engines");
  for (const std::string& text : project_files("tests/language")) {
    // The battlefield library is too large to be read for each input, and bases are out of reach.
    if (has(text, "import battlefield") || has(text, "extends")) {
      continue;
    }
    const CutFile file = cut_examples(text);
    for (const Texts& example : file.examples) {
      seeds.push_back(file.declarations + as_example(example));
      seeds.push_back(file.declarations + as_question(example));
    }
  }
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    seeds.push_back(testing::random_ruleset(seed));
  }
  return seeds;
}

Texts lists_seeds() { return project_files("tests/fuzz/seeds/lists"); }

Texts data_seeds() {
  Texts seeds = project_files("tests/fuzz/seeds/data");
  const sample::Samples begun{{{{1, -2}, 3}}, 3, Fault{Fault::Kind::overflow, {}, {4}}, 2};
  const cluster::Checkpoint checkpoint{{}, {{7, {"found"}, begun}, {}}};
  seeds.push_back("c\n" + ir::serialised(checkpoint));
  seeds.push_back("c\n" + cluster::checkpoint_bytes(checkpoint));
  seeds.push_back("i\n" + archive::write_zip({{"game.gst", R"(<gameSystem id="g" battleScribeVersion="2.03"/>)"}}));
  return seeds;
}

Texts dictionary_for(const Target& target) {
  std::set<std::string> words;
  if (target.name == "data") {
    for (const char* folder : {"tools/translate", "tools/battlescribe"}) {
      for (const std::string& text : project_files(folder)) {
        add_quoted_words(words, text, '"');
      }
    }
  } else {
    add_quoted_words(words, project_file("grammar/DrillbookLexer.g4"), '\'');
  }
  return {words.begin(), words.end()};
}

}  // namespace drillbook::fuzz

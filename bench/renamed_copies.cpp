#include "bench/renamed_copies.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <string_view>

#include "bench/failures.h"
#include "compiler/syntax/lexemes.h"
#include "compiler/syntax/skim.h"
#include "tools/os/save.h"

namespace drillbook::bench {
namespace {

namespace fs = std::filesystem;

bool is_name_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

void write_copy(const fs::path& file, const std::string& text) {
  fs::create_directories(file.parent_path());
  save_or_throw(file, text);
}

class Original {
 public:
  explicit Original(const fs::path& main_file) { read(main_file); }

  /// Gives the lines that import the copy.
  std::string write(const fs::path& folder, int copy) const {
    std::string imports;
    int number = 0;
    for (const auto& [path, text] : texts_) {
      const std::string name = fmt::format("copy_{}/{}_{}", copy, ++number, path.filename().string());
      write_copy(folder / name, renamed(text, fmt::format("_{}", copy)));
      imports += fmt::format("import \"{}\"\n", name);
    }
    return imports;
  }

 private:
  /// Leaves out the lines that tie files together.
  void read(const fs::path& file) {
    const auto [entry, is_new] = texts_.try_emplace(fs::canonical(file));
    if (!is_new) {
      return;
    }
    std::istringstream lines(os::whole_file(file).value());
    for (std::string line; std::getline(lines, line);) {
      std::string_view rest = line;
      const std::string_view keyword = take_word(rest);
      if (keyword == "import" && rest.starts_with('"')) {
        read(file.parent_path() / rest.substr(1, rest.find('"', 1) - 1));
      } else if (keyword == "import") {
        read(fmt::format(DRILLBOOK_RULES_DIR "/../stdlib/{}.drill", take_word(rest)));
      } else if (keyword != "ruleset") {
        entry->second += line + "\n";
      }
    }
    note_names(entry->second);
  }

  /// Those that follow a declaring word, and the members of enums.
  void note_names(std::string_view text) {
    using syntax::Lex;
    const std::vector<syntax::Lexeme> all = syntax::split_into_lexemes(text, {});
    const syntax::Lexemes lexemes(all);
    const auto spelling = [&](std::size_t at) {
      return std::string(text.substr(lexemes[at].span.begin, lexemes[at].span.end - lexemes[at].span.begin));
    };
    bool is_in_enum = false;
    for (std::size_t at = 1; at < lexemes.size(); ++at) {
      const syntax::Lexeme& before = lexemes[at - 1];
      const bool is_declared =
          before.is_declaring_word() && (before.span.begin == 0 || text[before.span.begin - 1] == '\n');
      is_in_enum = is_declared ? before.kind == Lex::ENUM : is_in_enum && before.kind != Lex::CLOSE_BRACE;
      if (lexemes[at].is_name() && (is_declared || is_in_enum)) {
        names_.insert(spelling(at));
      }
    }
  }

  /// A name can be a keyword too, which starts its line, or a method, as in `.draw()`. Those stay.
  std::string renamed(std::string_view text, const std::string& suffix) const {
    std::string copy = "\n";  // So that the first line follows a line end, as the rest do.
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view rest = text.substr(at);
      const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_name_letter) - rest.begin());
      const std::string word(rest.substr(0, std::max<std::size_t>(length, 1)));
      const char before = at == 0 ? '\n' : text[at - 1];
      const bool stays = before == '\n' || (before == '.' && rest.substr(length).starts_with("()"));
      copy += word;
      copy += !stays && names_.contains(word) ? suffix : "";
      if (word == "\"" && (copy.ends_with("\nexample \"") || copy.ends_with("\nquestion \""))) {
        copy.append(suffix).append(" ");
      }
      at += word.size();
    }
    return copy;
  }

  std::map<fs::path, std::string> texts_;
  std::set<std::string> names_;
};

}  // namespace

fs::path write_renamed_copies(const fs::path& main_file, int copies, const fs::path& folder) {
  const Original original(main_file);
  std::string text = "ruleset copies\n\n";
  for (int copy = 1; copy <= copies; ++copy) {
    text += original.write(folder, copy);
  }
  write_copy(folder / "copies.drill", text);
  return folder / "copies.drill";
}

}  // namespace drillbook::bench

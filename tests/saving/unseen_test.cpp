// What looks right on the page, and is not, gets a message that names the letter.
#include "tests/saving/game.h"

namespace drillbook::testing {
namespace {

struct Slip {
  std::string file;  // Or empty, if the slip is in the command.
  std::string from;
  std::string to;
  std::string command;
  std::string said;
};

const std::string army_command = "army game game/list.army";
const std::string battle_command = "battle game game/field.scenario --games 1";

// Escapes keep these visible. U+03xx is Greek, and U+04xx is Cyrillic.
const std::vector<Slip> slips{
    {"game.drill", "unit.melee", "unit.m\u0435lee", "check game", "`\u0435` in `m\u0435lee` is a Cyrillic letter"},
    {"game.drill", "option", "\u03BFption", "check game", "`\u03BF` in `\u03BFption` is a Greek letter"},
    {"game.drill", "1re", "1r\u0435", "check game", "`\u0435` in `r\u0435` is a Cyrillic letter"},
    {"game.drill", "Coffee", "\u0421offee", army_command, "`\u0421` in `\u0421offee` is a Cyrillic letter"},
    {"troops.drill", "bonus:", "b\u043Enus:", "check game", "`\u043E` in `b\u043Enus` is a Cyrillic letter"},
    {"troops.drill", "| id ", "| \u0456d ", "check game", "`\u0456` in `\u0456d` is a Cyrillic letter"},
    {"troops.drill", "Line Foot", "Line F\u03BFot", "check game", "`\u03BF` in `F\u03BFot` is a Greek letter"},
    {"troops.drill", "10 cm", "10 \u0441m", "check game", "`\u0441` in `\u0441m` is a Cyrillic letter"},
    {"variants/mud.drill", "nord.", "n\u043Erd.", "check game --with mud", "`\u043E` in `n\u043Erd` is a Cyrillic"},
    {"units.csv", "save", "s\u0430ve", "check game", "`\u0430` in `s\u0430ve` is a Cyrillic letter"},
    {"units.csv", "swift", "\u0455wift", "check game", "`\u0455` in `\u0455wift` is a Cyrillic letter"},
    {"weather.csv", "1 000", "1 \u041E\u041E\u041E", "check game", "is a Cyrillic letter that only looks like `O`"},
    {"list.army", "Foot", "F\u043E\u043Et", army_command, "`\u043E` in `F\u043E\u043Et` is a Cyrillic letter"},
    {"list.army", "2 x", "2 \u0445", army_command, "`\u0445` is a Cyrillic letter that only looks like `x`"},
    {"list.army", "points", "p\u03BFints", army_command, "`\u03BF` in `p\u03BFints` is a Greek letter"},
    {"field.scenario", "Side:", "Sid\u0435:", battle_command, "`\u0435` in `Sid\u0435` is a Cyrillic letter"},
    {"field.scenario", "Turns", "\u03A4urns", battle_command, "`\u03A4` in `\u03A4urns` is a Greek letter"},
    {"package.txt", "needs", "n\u0435eds", "pack game", "`\u0435` in `n\u0435eds` is a Cyrillic letter"},
    {"", "", "", "odds game 'n\u043Erd.ligne.melee'", "`\u043E` in `n\u043Erd` is a Cyrillic letter"},
    {"", "", "", "odds 'true \u0430nd false'", "`\u0430` in `\u0430nd` is a Cyrillic letter"},
    {"", "", "", "sheet game --army 'n\u043Erd'", "`\u043E` in `n\u043Erd` is a Cyrillic letter"},
    {"", "", "", "'\u043Edds' d6", "`\u043E` in `\u043Edds` is a Cyrillic letter"},
    // Whole words, in the declaration and in the use.
    {"game.drill", "table weather", "value \u0441\u0430\u0440 = 1\nvalue top = cap\ntable weather", "check game",
     "`\u0441` in `\u0441\u0430\u0440` is a Cyrillic letter"},
    {"game.drill", "table weather", "value cap = 1\ntable weather", "odds game '\u0441\u0430\u0440'",
     "`\u0441` in `\u0441\u0430\u0440` is a Cyrillic letter"},
    {"game.drill", "unit.melee", "unit.me\u00ADlee", "check game", "the invisible character U+00AD"},
    {"game.drill", "unit.melee", "unit.me\u200Blee", "check game", "the invisible character U+200B"},
    {"game.drill", "unit.melee", "unit.me\u200Dlee", "check game", "the invisible character U+200D"},
    {"game.drill", "+= 100", "+= 1\uFEFF00", "check game", "the invisible character U+FEFF"},
    {"", "", "", "odds '2\u200Bd6'", "the invisible character U+200B"},
    {"", "", "", "odds '1…6'", "A range has two dots"},
};

TEST_CASE("A look-alike or invisible letter is named") {
  for (const Slip& slip : slips) {
    const SavedGame game;
    if (!slip.file.empty()) {
      game.edit("game/" + slip.file, slip.from, slip.to);
    }
    INFO(slip.file << ": " << slip.to);
    CHECK_THAT(game.run(slip.command).err, Catch::Contains(slip.said));
  }
}

TEST_CASE_METHOD(SavedGame, "Invisible marks do not cut a number in a cell or a list") {
  edit("game/weather.csv", "1 000", "1\u200B0\u00AD00");
  edit("game/list.army", "1 000", "1\u00AD000");
  edit("game/list.army", "2 x", "1\u200B0 x");
  edit("game/list.army", "2. Line Foot x3", "1\u00AD2 Line Foot");
  CHECK(ask("odds game 'weather(6)'").at("mean") == 1000);
  const Json verdict = ask(army_command);
  CHECK(verdict.at("points_limit") == 1000);
  CHECK(verdict.at("points") == 10 * (40 + 7) + 12 * 30);
}

TEST_CASE_METHOD(Scratch, "Rules and lists wholly in Cyrillic or Greek get no message") {
  write("game.drill",
        "type Unit { сила: int, points: int }\nvalue сор -> int = 2\nvalue δύναμη -> int = сор + 1\n"
        "units Unit {\n| id | name | сила | points |\n| пехота | Пехота | 4 | 30 |\n}\n");
  write("list.army", "2 x Пехота\n");
  const Json odds = ask("odds game.drill 'пехота.сила * δύναμη + сор'");
  CHECK(odds.at("mean") == 4 * 3 + 2);
  CHECK(odds.at("diagnostics").empty());
  const Json verdict = ask("army game.drill list.army");
  CHECK(verdict.at("points") == 60);
  CHECK(verdict.at("diagnostics").empty());
}

}  // namespace
}  // namespace drillbook::testing

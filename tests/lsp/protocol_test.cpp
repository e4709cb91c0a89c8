#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "tests/lsp/editor.h"

namespace drillbook::testing {
namespace {

TEST_CASE("a part of a ruleset is checked in that ruleset") {
  const std::string file = GENERATE("game.drill", "parts/fire.drill", "variants/fog.drill", "parts/mist.drill");
  Editor editor;
  editor.open(file, editor.saved_text(file));
  CHECK(editor.diagnostics(file) == Json::array());
}

TEST_CASE("a variant that names no base rests on the ruleset nearby") {
  const std::string file = GENERATE("house.drill", "variants/house.drill");
  Editor editor;
  editor.open(file, "amend north.foot { shots: 3 }\n");
  CHECK(editor.diagnostics(file) == Json::array());
}

TEST_CASE("an unsaved mistake is placed in UTF-16, with its help") {
  Editor editor;
  editor.open("parts/mist.drill", "\r\nmodifier mist \"é🎲\": to_hot += 2\r\n");
  const Json list = editor.diagnostics("parts/mist.drill");
  REQUIRE(list.size() == 1);
  // 15 units up to the title, 1 + 2 in it, and 3 after it.
  CHECK(list[0]["range"] == R"({"start": {"line": 1, "character": 21}, "end": {"line": 1, "character": 27}})"_json);
  CHECK(contains(list[0]["message"].get<std::string>(), "Did you mean `to_hit`?"));
}

TEST_CASE("a diagnostic points to its related place in another file") {
  Editor editor;
  editor.open("parts/mist.drill", "value stands = 1\n");
  const Json related = editor.diagnostics("parts/mist.drill").at(0).at("relatedInformation").at(0);
  CHECK(related["location"]["uri"] == editor.uri("parts/fire.drill"));
  CHECK(related["location"]["range"]["start"]["line"] == 0);
}

TEST_CASE("an edit reaches the files that depend on it, until it is closed unsaved") {
  Editor editor;
  editor.open("parts/mist.drill", "value many = stands(north.foot)\n");
  editor.open("parts/fire.drill", editor.saved_text("parts/fire.drill"));
  const Json fire{{"uri", editor.uri("parts/fire.drill")}};
  const Json name = R"({"start": {"line": 0, "character": 6}, "end": {"line": 0, "character": 12}})"_json;
  editor.notify("textDocument/didChange",
                {{"textDocument", fire}, {"contentChanges", Json::array({{{"range", name}, {"text", "bases"}}})}});
  CHECK(editor.diagnostics("parts/mist.drill").at(0).at("code") == "unknown-name");
  editor.notify("textDocument/didClose", {{"textDocument", fire}});
  CHECK(editor.diagnostics("parts/mist.drill") == Json::array());
}

TEST_CASE("bad messages are refused or passed over, and the next is answered") {
  Editor editor;
  editor.input += "noise\r\n\r\nContent-Length: -4\r\n\r\nContent-Length: 99999999999999999999\r\n\r\n";
  editor.input += framed("{\"id\": 1, ") + framed("[]") + framed(R"({"id": "a", "method": 7})");
  editor.request("no/such", Json::object());
  editor.request("textDocument/hover", 3);
  editor.notify("$/cancelRequest", {{"id", 2}});
  editor.request("shutdown", nullptr);
  editor.notify("exit", nullptr);
  std::vector<int> codes;
  for (const Json& message : editor.run()) {
    codes.push_back(message.contains("error") ? message["error"]["code"].get<int>() : 0);
  }
  CHECK(codes == std::vector{-32700, -32600, -32600, -32601, -32602, 0});
  CHECK(editor.status == 0);
}

TEST_CASE("a position that is no whole number is refused") {
  Editor editor;
  editor.open("game.drill", editor.saved_text("game.drill"));
  editor.request("textDocument/hover", {{"textDocument", {{"uri", editor.uri("game.drill")}}},
                                        {"position", {{"line", GENERATE(0.5, 1e30)}, {"character", 0}}}});
  int code = 0;
  for (const Json& message : editor.run()) {
    code = message.contains("error") ? message["error"]["code"].get<int>() : code;
  }
  CHECK(code == -32602);
}

TEST_CASE("input that stops inside a message ends the server") {
  Editor editor;
  editor.input += GENERATE("Content-Len", "Content-Length: 50\r\n", "Content-Length: 50\r\n\r\n{");
  CHECK(editor.run().empty());
  CHECK(editor.status == 1);
}

TEST_CASE("requests are answered at every stage of typing a file") {
  Editor editor;
  const std::string text = editor.saved_text("parts/fire.drill");
  for (std::size_t length = 0; length < text.size(); length += 7) {
    for (const char* method : {"completion", "hover", "documentSymbol"}) {
      editor.ask_at_mark(method, "parts/fire.drill", text.substr(0, length) + "^");
    }
  }
  editor.request("textDocument/hover", {{"textDocument", {{"uri", editor.uri("parts/fire.drill")}}},
                                        {"position", {{"line", 1'000'000'000'000}, {"character", -1}}}});
  editor.request("shutdown", nullptr);
  for (const Json& message : editor.run()) {
    CHECK_FALSE(message.contains("error"));
  }
  CHECK(editor.status == 0);
}

TEST_CASE("the outline has each declaration, even a broken one") {
  Editor editor;
  editor.ask_at_mark("documentSymbol", "new.drill",
                     "^enum A { b, c\nassume \"So.\"\ntype T { x: int }\nafter go { }\n");
  const Json symbols = editor.result();
  REQUIRE(symbols.size() == 3);
  CHECK(symbols[0]["name"] == "A");
  CHECK(symbols[1]["detail"] == "type");
  CHECK(symbols[1]["children"][0]["name"] == "x");
  CHECK(symbols[2]["name"] == "after go");
}

TEST_CASE("formatting replaces the text, unless it is broken") {
  Editor editor;
  editor.ask_at_mark("formatting", "new.drill", "^value x = 1   \n");
  CHECK(editor.result().at(0).at("newText") == "value x = 1\n");
  editor.ask_at_mark("formatting", "new.drill", "^value  x = (\n");
  CHECK(editor.result() == Json::array());
}

}  // namespace
}  // namespace drillbook::testing

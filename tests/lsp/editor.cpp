#include "tests/lsp/editor.h"

#include <algorithm>
#include <catch2/catch.hpp>

namespace drillbook::testing {

std::string framed(const std::string& body) {
  return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

Editor::Editor() {
  std::filesystem::copy(DRILLBOOK_SOURCE_DIR "/tests/lsp/game", scratch_.folder() / "my gäme",
                        std::filesystem::copy_options::recursive);
  request("initialize", {{"capabilities", Json::object()}});
}

std::string Editor::uri(const std::string& file) const {
  return "file://" + canonical(scratch_.folder()).string() + "/my%20g%C3%A4me/" + file;
}

std::string Editor::saved_text(const std::string& file) const {
  return read_file(scratch_.folder() / "my gäme" / file);
}

void Editor::notify(const std::string& method, const Json& parameters) {
  input += framed(Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", parameters}}.dump());
}

void Editor::request(const std::string& method, const Json& parameters) {
  input += framed(Json{{"jsonrpc", "2.0"}, {"id", ++requests_}, {"method", method}, {"params", parameters}}.dump());
}

void Editor::open(const std::string& file, const std::string& text) {
  notify("textDocument/didOpen", {{"textDocument", {{"uri", uri(file)}, {"version", 1}, {"text", text}}}});
}

void Editor::ask_at_mark(const std::string& method, const std::string& file, std::string text) {
  const std::string before = text.substr(0, text.find('^'));
  open(file, text.erase(before.size(), 1));
  const Json position{{"line", std::ranges::count(before, '\n')},
                      {"character", before.size() - before.rfind('\n') - 1}};
  request("textDocument/" + method, {{"textDocument", {{"uri", uri(file)}}}, {"position", position}});
}

std::vector<Json> Editor::run() {
  scratch_.write("input", input);
  const Result result = scratch_.shell("timeout 60 drillbook lsp --stdio <input");
  status = result.status;
  REQUIRE(result.err.empty());
  std::vector<Json> messages;
  for (std::size_t at = 0; at < result.out.size();) {
    const std::size_t length = std::stoul(result.out.substr(at + std::string("Content-Length: ").size(), 12));
    at = result.out.find("\r\n\r\n", at) + 4;
    messages.push_back(Json::parse(result.out.substr(at, length)));
    at += length;
  }
  REQUIRE(messages.at(0).at("result").contains("capabilities"));
  messages.erase(messages.begin());
  return messages;
}

Json Editor::result() {
  const std::vector<Json> messages = run();
  const auto reply = std::ranges::find_if(
      messages, [&](const Json& message) { return message.contains("id") && message["id"] == requests_; });
  REQUIRE(reply != messages.end());
  return reply->at("result");
}

Json Editor::diagnostics(const std::string& file) {
  Json list;
  for (const Json& message : run()) {
    if (message.value("method", "") == "textDocument/publishDiagnostics" && message["params"]["uri"] == uri(file)) {
      list = message["params"]["diagnostics"];
    }
  }
  return list;
}

}  // namespace drillbook::testing

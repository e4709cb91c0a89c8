#include "tools/lsp/server.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "compiler/link/locate.h"
#include "tools/lsp/answers.h"
#include "tools/lsp/channel.h"

namespace drillbook::lsp {
namespace {

/// Checking waits for a pause in the typing, so that it never falls behind.
constexpr int pause_milliseconds = 40;

enum class Fault : std::int16_t {
  not_json = -32700,
  bad_request = -32600,
  unknown_method = -32601,
  bad_parameters = -32602,
  internal = -32603,
  not_initialised = -32002,
};

struct Refused {
  Fault fault;
  std::string message;
};

Point read_point(const Json& position) {
  if (!position.at("line").is_number_integer() || !position.at("character").is_number_integer()) {
    throw Refused{Fault::bad_parameters, "a position's line and character must be whole numbers"};
  }
  return {position.at("line").get<std::int64_t>(), position.at("character").get<std::int64_t>()};
}

std::string document_uri(const Json& parameters) { return parameters.at("textDocument").at("uri").get<std::string>(); }

/// An editor may send the files that lie beside rules too. A buffer that was never saved has no ending at all.
bool may_be_rules(const std::string& uri) {
  const std::string ending = link::ending_of(path_of(uri));
  return ending != ".army" && ending != ".scenario" && ending != ".csv" && ending != ".tsv";
}

Json introduction() {
  return {{"capabilities",
           {{"positionEncoding", "utf-16"},
            {"textDocumentSync", {{"openClose", true}, {"change", 1}, {"save", true}}},
            {"hoverProvider", true},
            {"definitionProvider", true},
            {"completionProvider", {{"triggerCharacters", {"."}}}},
            {"documentSymbolProvider", true},
            {"documentFormattingProvider", true}}},
          {"serverInfo", {{"name", "drillbook"}, {"version", DRILLBOOK_VERSION}}}};
}

class Server {
 public:
  explicit Server(std::function<void(std::string_view)> write) : write_(std::move(write)) {}

  void receive(const std::string& body) {
    const Json message = Json::parse(body, nullptr, false);
    if (!message.is_object()) {
      send(error_json(nullptr, message.is_discarded() ? Refused{Fault::not_json, "the message is not JSON"}
                                                      : Refused{Fault::bad_request, "the message is not an object"}));
      return;
    }
    if (message.contains("result") || message.contains("error")) {
      return;
    }
    const bool is_request = message.contains("id");
    const Json id = is_request && message["id"].is_primitive() ? message["id"] : Json();
    Json result;
    const std::optional<Refused> refused = attempt([&] { result = dispatch(message, is_request); });
    if (is_request) {
      send(refused ? error_json(id, *refused) : Json{{"id", id}, {"result", std::move(result)}});
    } else if (refused && refused->fault != Fault::unknown_method && is_initialised_) {
      log(*refused);
    }
  }

  /// Sends the diagnostics of each file that was edited, or whose diagnostics have changed.
  void publish() {
    std::map<std::string, Json> current;
    const std::optional<Refused> refused = attempt([&] {
      workspace_.refresh();
      current = diagnostics_by_file(workspace_);
    });
    is_behind_ = false;
    if (refused) {
      log(*refused);
      return;
    }
    for (const auto& [uri, list] : current) {
      published_.try_emplace(uri);
    }
    for (const auto& [uri, old] : published_) {
      const Json list = current.contains(uri) ? current[uri] : Json::array();
      if (list != old) {
        send({{"method", "textDocument/publishDiagnostics"}, {"params", {{"uri", uri}, {"diagnostics", list}}}});
      }
    }
    published_ = std::move(current);
  }

  bool is_behind() const { return is_behind_; }
  bool is_shut_down() const { return is_shut_down_; }
  bool has_exited() const { return has_exited_; }

 private:
  static std::optional<Refused> attempt(const std::function<void()>& work) {
    try {
      work();
      return std::nullopt;
    } catch (const Refused& refused) {
      return refused;
    } catch (const Json::exception& error) {
      return Refused{Fault::bad_parameters, error.what()};
    } catch (const std::exception& error) {
      return Refused{Fault::internal, error.what()};
    }
  }

  static Json error_json(const Json& id, const Refused& refused) {
    return {{"id", id}, {"error", {{"code", static_cast<int>(refused.fault)}, {"message", refused.message}}}};
  }

  void log(const Refused& refused) {
    send({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", refused.message}}}});
  }

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    write_(framed(message.dump(-1, ' ', true, Json::error_handler_t::replace)));
  }

  Json dispatch(const Json& message, bool is_request) {
    if (!message.contains("method") || !message["method"].is_string()) {
      throw Refused{Fault::bad_request, "the message names no method"};
    }
    const auto method = message["method"].get<std::string>();
    static const Json absent;
    const Json& parameters = message.contains("params") ? message["params"] : absent;
    if (method == "exit") {
      has_exited_ = true;
    } else if (is_shut_down_) {
      throw Refused{Fault::bad_request, "the server has been shut down"};
    } else if (method == "initialize") {
      is_initialised_ = true;
      return introduction();
    } else if (!is_initialised_) {
      throw Refused{Fault::not_initialised, "`initialize` must come first"};
    } else if (method == "shutdown") {
      is_shut_down_ = true;
    } else if (is_request) {
      return answer(method, parameters);
    } else {
      take_note(method, parameters);
    }
    return nullptr;
  }

  Json answer(const std::string& method, const Json& parameters) {
    static const std::map<std::string, Json (*)(const Workspace&, const Document&, Point)> at_a_point{
        {"textDocument/hover", answer_hover},
        {"textDocument/definition", answer_definition},
        {"textDocument/completion", answer_completion}};
    static const std::map<std::string, Json (*)(const Document&)> of_the_whole{
        {"textDocument/documentSymbol", answer_symbols}, {"textDocument/formatting", answer_formatting}};
    if (!at_a_point.contains(method) && !of_the_whole.contains(method)) {
      throw Refused{Fault::unknown_method, "there is no method `" + method + "`"};
    }
    const Document* document = workspace_.find(document_uri(parameters));
    if (document == nullptr) {
      return nullptr;
    }
    if (of_the_whole.contains(method)) {
      return of_the_whole.at(method)(*document);
    }
    workspace_.refresh();
    return at_a_point.at(method)(workspace_, *document, read_point(parameters.at("position")));
  }

  void take_note(const std::string& method, const Json& parameters) {
    if (method == "textDocument/didOpen") {
      const std::string uri = document_uri(parameters);
      if (may_be_rules(uri)) {
        edit(uri, parameters.at("textDocument").at("text").get<std::string>());
      }
    } else if (method == "textDocument/didChange") {
      apply_changes(document_uri(parameters), parameters.at("contentChanges"));
    } else if (method == "textDocument/didClose") {
      workspace_.close(document_uri(parameters));
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      workspace_.note_change_on_disk();
    } else {
      return;
    }
    is_behind_ = true;
  }

  void apply_changes(const std::string& uri, const Json& changes) {
    const Document* document = workspace_.find(uri);
    if (document == nullptr) {
      return;
    }
    for (const Json& change : changes) {
      auto text = change.at("text").get<std::string>();
      if (change.contains("range") && !change["range"].is_null()) {
        const std::uint32_t begin = offset_of(document->text, read_point(change["range"].at("start")));
        const std::uint32_t end = offset_of(document->text, read_point(change["range"].at("end")));
        text = std::string(document->text).replace(begin, std::max(begin, end) - begin, text);
      }
      edit(uri, std::move(text));
    }
  }

  void edit(const std::string& uri, std::string text) {
    workspace_.set_text(uri, std::move(text));
    published_[uri] = nullptr;
  }

  std::function<void(std::string_view)> write_;
  Workspace workspace_;
  std::map<std::string, Json> published_;  // By URI. Null where the editor is owed a list, even an empty one.
  bool is_initialised_ = false;
  bool is_behind_ = false;
  bool is_shut_down_ = false;
  bool has_exited_ = false;
};

}  // namespace

bool serve(int input, const std::function<void(std::string_view)>& write) {
  Inbox inbox(input);
  Server server(write);
  while (!server.has_exited()) {
    if (server.is_behind() && !server.is_shut_down() && !inbox.has_message_within(pause_milliseconds)) {
      server.publish();
    }
    const std::optional<std::string> body = inbox.next();
    if (!body) {
      break;
    }
    server.receive(*body);
  }
  return server.is_shut_down();
}

}  // namespace drillbook::lsp

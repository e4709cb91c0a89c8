#include "tools/serve/site.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <stdexcept>
#include <utility>

#include "compiler/check/model.h"
#include "compiler/source/read_file.h"
#include "tools/serve/html.h"
#include "tools/serve/job.h"

namespace drillbook::serve {
namespace {

using report::Json;

constexpr std::size_t largest_request = std::size_t{8} << 20;
constexpr int deepest_request = 8;
/// Threads beyond those that wait for workers, so that the page is always answered.
constexpr std::size_t spare_threads = 12;

constexpr const char* json_type = "application/json";
constexpr const char* html_type = "text/html; charset=utf-8";
constexpr const char* strict_policy = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

Response plain_refusal(int status, const std::string& reason) { return {status, "text/plain", reason + "\n"}; }

std::string random_word() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

template <class Test>
bool every_header(const Request& request, const std::string& name, const Test& test) {
  const auto [first, last] = request.headers.equal_range(name);
  return std::all_of(first, last, [&](const auto& header) { return test(header.second); });
}

/// Another site's page can make the browser call here, but cannot hide its Origin. If it points its own name at this
/// machine, that shows in Host.
bool is_from_own_page(const Request& request, int port) {
  const auto is_own = [&](const std::string& host) {
    const std::string with_port = host.find(':') == std::string::npos ? host + ":80" : host;
    return with_port == fmt::format("127.0.0.1:{}", port) || with_port == fmt::format("localhost:{}", port);
  };
  return request.headers.count("host") == 1 && every_header(request, "host", is_own) &&
         every_header(request, "origin", [&](const std::string& origin) {
           return origin == "http://" + request.headers.find("host")->second;
         });
}

Response page_response() {
  const std::string nonce = random_word();
  return {200,
          html_type,
          live_page(nonce),
          {{"Content-Security-Policy",
            fmt::format("{0}; script-src 'nonce-{1}'; style-src 'nonce-{1}'; connect-src 'self'; img-src data:",
                        strict_policy, nonce)}}};
}

}  // namespace

Site::Site(Setup setup, int port) : setup_(std::move(setup)), port_(port) { reload(); }

Json Site::shelves() const {
  Json found{{"rivals", Json::array()}, {"lists", Json::array()}};
  if (layers_.layers.empty()) {
    return found;
  }
  for (const Rival& rival : rivals_of(setup_, layers_)) {
    found["rivals"].push_back(
        {{"id", rival.id}, {"title", rival.title}, {"group", rival.is_base ? "Bases" : "Variants"}});
  }
  for (const std::filesystem::path& list : lists_of(layers_)) {
    found["lists"].push_back({{"id", list.string()}, {"title", check::spaced(list.stem().string())}});
  }
  return found;
}

void Site::reload() {
  Compilation compilation;
  const bool is_sound = watch_.follow([&] {
    if (!compilation.load(setup_.request())) {
      return false;
    }
    layers_.layers = compilation.ruleset().layers;
    layers_.top = compilation.ruleset().top;
    // These are read only so that they are watched too.
    Sources sources;
    Diagnostics ignored;
    for (const Rival& rival : rivals_of(setup_, layers_)) {
      link::link(rival.request, sources, ignored);
    }
    for (const std::filesystem::path& list : lists_of(layers_)) {
      read_file(list, {}, sources, ignored);
    }
    return true;
  });
  const std::vector<Diagnostic> said = compilation.diagnostics.take();
  has_files_ = is_sound || cli::is_worth_watching(said);
  Json state = shelves_ = shelves();
  state["version"] = random_word();
  state["title"] = layers_.layers.empty() ? setup_.rules : title_of(layers_);
  state["is_sound"] = is_sound;
  state["diagnostics"] = diagnostics_html(said, compilation.sources);
  const std::lock_guard lock(state_mutex_);
  state_ = report::json_text(state);
}

void Site::follow_saves(std::chrono::milliseconds timeout) {
  if (watch_.wait_for_change(timeout) || shelves() != shelves_) {
    reload();
  }
}

Service Site::service() {
  const auto respond = [this](const Request& request) {
    Response response;
    try {
      response = route(request);
    } catch (const std::exception& error) {
      response = plain_refusal(400, error.what());
    }
    response.headers.insert({{"Content-Security-Policy", strict_policy},
                             {"X-Content-Type-Options", "nosniff"},
                             {"Cross-Origin-Resource-Policy", "same-origin"},
                             {"Cache-Control", "no-store"}});
    return response;
  };
  return {respond, most_workers + spare_threads, largest_request};
}

Response Site::route(const Request& request) {
  if (!is_from_own_page(request, port_)) {
    return plain_refusal(403, fmt::format("Drillbook answers only its own page, at http://127.0.0.1:{}/", port_));
  }
  if (request.method == "POST") {
    return post(request);
  }
  if (request.method == "GET" && request.path == "/") {
    return page_response();
  }
  if (request.method == "GET" && request.path == "/state") {
    const std::lock_guard lock(state_mutex_);
    return {200, json_type, state_};
  }
  return plain_refusal(404, "There is no such page.");
}

Response Site::post(const Request& request) {
  // No form can send this type, and no other site's script may without asking first.
  if (!request.headers.contains("content-type") ||
      !every_header(request, "content-type", [](const std::string& type) { return type.starts_with(json_type); })) {
    return plain_refusal(415, "The body must be JSON.");
  }
  const Json body = Json::parse(request.body, [](int depth, Json::parse_event_t, Json&) {
    return depth <= deepest_request ? true : throw std::length_error("The JSON is nested too deeply.");
  });
  if (request.path == "/job") {
    return {200, json_type, workers_.run(body.at("slot"), order_for(setup_, body))};
  }
  if (request.path == "/stop") {
    workers_.stop(body.at("slot"));
    return {200, json_type, "{}"};
  }
  if (request.path == "/export") {
    const std::string file = results_file(body.at("title").get<std::string>(), body.at("cards").get<std::string>());
    return {200, json_type, report::json_text({{"html", file}})};
  }
  return plain_refusal(404, "There is no such page.");
}

}  // namespace drillbook::serve

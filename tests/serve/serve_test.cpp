#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <filesystem>
#include <future>
#include <string>

#include "tests/serve/server.h"

namespace drillbook::testing {
namespace {

const std::string harder = "ruleset harder \"Harder\" extends \"../duel.drill\"\nreplace value to_hit -> int = 5\n";

struct Duel : Scratch {
  Duel() {
    write("duel.drill", rules);
    write("variants/harder.drill", harder);
    write("lists/patrol.army", "The North, 50 points\n2 x Scouts\n");
  }

  std::string rules = read_file(DRILLBOOK_SOURCE_DIR "/tests/serve/duel.drill");
};

Json odds_job(const std::string& query) { return {{"kind", "odds"}, {"title", query}, {"query", query}}; }

bool says(const Json& reply, const std::string& key, std::string_view part) {
  UNSCOPED_INFO(reply.dump());
  return contains(reply.value(key, ""), part);
}

TEST_CASE("serve listens on the loopback address alone") {
  const Duel duel;
  const Server server(duel, "duel.drill");
  // The kernel lists a listening socket as its address, no peer, and the state 0A.
  const Result sockets = duel.shell(fmt::format("grep -h ':{:04X} 0*:0000 0A' /proc/net/tcp*", server.port()));
  REQUIRE(lines_of(sockets.out).size() == 1);
  CHECK(contains(sockets.out, " 0100007F:"));
}

TEST_CASE("serve refuses a foreign Host or Origin") {
  const Duel duel;
  const Server server(duel, "duel.drill");
  const auto status_with = [&](const std::string& headers) {
    return server.send("GET /state HTTP/1.1\r\n" + headers + "\r\n").status;
  };
  const std::string port = std::to_string(server.port());
  const std::string own_host = "Host: " + server.host() + "\r\n";
  CHECK(status_with(own_host) == 200);
  CHECK(status_with("Host: localhost:" + port + "\r\n") == 200);
  CHECK(status_with(own_host + "Origin: http://" + server.host() + "\r\n") == 200);
  CHECK(status_with("") == 403);
  CHECK(status_with(own_host + "Host: game.example\r\n") == 403);
  for (const std::string& host : {"game.example:" + port, "localhost.example:" + port, "127.0.0.1:1" + port,
                                  std::string("127.0.0.1"), server.host() + ".example"}) {
    CAPTURE(host);
    CHECK(status_with("Host: " + host + "\r\n") == 403);
    CHECK(server.post("/stop", R"({"slot":""})", "Content-Type: application/json\r\nOrigin: http://" + host + "\r\n")
              .status == 403);
  }
  CHECK(status_with(own_host + "Origin: null\r\n") == 403);
}

TEST_CASE("serve refuses malformed requests and carries on") {
  const Duel duel;
  const Server server(duel, "duel.drill");
  CHECK(server.post("/job", "{}", "Content-Type: text/plain\r\n").status == 415);
  CHECK(server.post("/job", "{").status == 400);
  CHECK(server.post("/job", "[]").status == 400);
  CHECK(server.post("/job", std::string(100'000, '[') + std::string(100'000, ']')).status == 400);
  CHECK(server.post("/job", std::string(9 << 20, ' ')).status == 413);
  CHECK(server.send("POST /job HTTP/1.1\r\nHost: " + server.host() + "\r\nTransfer-Encoding: chunked\r\n\r\n").status ==
        411);
  CHECK(server.post("/" + std::string(8000, 'a'), "{}").status == 404);
  CHECK(says(server.job({{"kind", "odds"}}), "errors", "malformed"));
  CHECK(says(server.job(odds_job("d6 +")), "errors", "query:1"));
  CHECK(says(server.job(odds_job("d6 >= 5")), "html", "33.33%"));
}

TEST_CASE("serve's page may run only its own script") {
  const Duel duel;
  const Server server(duel, "duel.drill");
  const Reply page = server.get("/");
  const std::string nonce = page.body.substr(page.body.find("nonce=\"") + 7, 32);
  CHECK(contains(page.head, "default-src 'none'"));
  CHECK(contains(page.head, "script-src 'nonce-" + nonce + "';"));
  CHECK_FALSE(contains(page.head, "unsafe"));
  CHECK_FALSE(contains(server.get("/").body, nonce));
}

TEST_CASE("serve reads only the ruleset's own files") {
  const Duel duel;
  duel.write("private/diary.army", "my secret");
  duel.write("private/other.drill", harder);
  std::filesystem::create_symlink("../private/diary.army", duel.folder() / "lists/link.army");
  const Server server(duel, "duel.drill");
  const Json lists = server.state().at("lists");
  REQUIRE(lists.size() == 1);
  CHECK(says(server.job({{"kind", "list"}, {"list", lists[0].at("id")}}), "text", "2 x Scouts"));
  const Path folder = std::filesystem::canonical(duel.folder());
  for (const std::string name :
       {"private/diary.army", "lists/../private/diary.army", "lists/link.army", "private/other.drill", "duel.drill"}) {
    CAPTURE(name);
    CHECK(server.get("/" + name).status == 404);
    for (const std::string& path : {name, (folder / name).string()}) {
      CHECK(says(server.job({{"kind", "list"}, {"list", path}}), "errors", "not one of this ruleset"));
      CHECK(says(server.job({{"kind", "menus"}, {"rival", path}}), "errors", "not one of this ruleset"));
    }
  }
}

TEST_CASE("serve answers while a slow query runs, and can stop it") {
  const Duel duel;
  duel.write("duel.drill",
             duel.rules + "procedure forever() -> int {\n  var n = 1\n  while n > 0 { n = d6 }\n  return n\n}\n");
  Server server(duel, "duel.drill --max-steps 1e18");
  Json endless = odds_job("forever()");
  endless["slot"] = "slow";
  auto slow = std::async(std::launch::async, [&] { return server.job(endless); });
  CHECK(server.comes_to_have_workers(1));
  CHECK(says(server.job(odds_job("d6 >= 5")), "html", "33.33%"));
  SECTION("by its button") { server.post("/stop", R"({"slot":"slow"})"); }
  SECTION("by a new question in its place") {
    Json next = odds_job("d2");
    next["slot"] = "slow";
    CHECK(says(server.job(next), "html", "50.00%"));
  }
  SECTION("by Ctrl-C") {
    CHECK(server.interrupt() == 0);
    CHECK(Json::parse(read_file(duel.folder() / "address.json")).at("ok") == true);
    CHECK(read_file(duel.folder() / "errors.txt").empty());
  }
  CHECK(says(slow.get(), "errors", "Stopped."));
}

TEST_CASE("serve follows broken rules, variants and new lists") {
  const Duel duel;
  duel.write("duel.drill", duel.rules + "value broken -> int = to_hot\n");
  const Server server(duel, "duel.drill");
  Json state = server.state();
  CHECK(says(state, "diagnostics", "to_hot"));
  duel.write("duel.drill", duel.rules);
  state = server.state_after(state);
  CHECK(state.at("is_sound") == true);
  duel.write("variants/harder.drill", harder + "# A note.\n");
  const Json later = server.state_after(state);
  CHECK(later.at("version") != state.at("version"));
  duel.write("lists/second.army", "Guards\n");
  CHECK(server.state_after(later).at("lists").size() == 2);
}

TEST_CASE("serve lines up a base and a variant whose outcomes differ") {
  const Duel duel;
  duel.write("variants/harder.drill", harder + "amend enum Cover { ditch after open }\nvalue fresh -> int = 1\n");
  const Server server(duel, "duel.drill --with variants/harder.drill");
  const auto compared = [&](const std::string& query) {
    Json job = odds_job(query);
    job["rival"] = "base";
    return server.job(job);
  };
  const Json by_name = compared("if d6 >= to_hit then wall else hedge");
  CHECK(says(by_name, "html", "\"/wall/0\">50.00%"));
  CHECK(says(by_name, "html", "\"/wall/1\">33.33%"));
  CHECK_FALSE(says(by_name, "html", ">0%"));
  // 1 to 400 against 1 to 500: bands of 20, each with 1/20 of the one and 1/25 of the other.
  const Json banded = compared("d(100 * to_hit)");
  CHECK(says(banded, "html", "\"/21..40/0\">5.00%"));
  CHECK(says(banded, "html", "\"/21..40/1\">4.00%"));
  CHECK(says(banded, "html", "\"/421..440/0\">0%"));
  CHECK(says(compared("fresh"), "html", "No answer under A Duel"));
}

TEST_CASE("serve says why it cannot start") {
  const Duel duel;
  const Server server(duel, "duel.drill");
  const auto code_of = [](const Result& result) { return result.json().at("diagnostics").at(0).at("code"); };
  CHECK(code_of(duel.run(fmt::format("serve duel.drill --port {} --json", server.port()))) == "port-taken");
  CHECK(duel.run("serve nowhere.drill --port 0").status == 1);
  CHECK(duel.run("serve duel.drill --port 65536").status == 2);
  duel.write("drillbook_http.so", "damaged");
  CHECK(code_of(duel.shell("cp " + shell_word(DRILLBOOK_PROGRAM) +
                           " copy && ./copy serve duel.drill --port 0 --json")) == "server-missing");
}

TEST_CASE("serve --export puts what moved first, and needs a question") {
  const Scratch scratch;
  scratch.write("base.drill", "ruleset base\nvalue bonus -> int = 0\n");
  CHECK(contains(scratch.run("serve base.drill --export out.html --json").out, "writes their odds"));
  scratch.write("more.drill", R"(ruleset more extends "base.drill"
replace value bonus -> int = 1
question "Still": d6
question "By a sixth": d6 + bonus
question "By half": d2 + bonus
)");
  scratch.ask("serve more.drill --export out.html");
  const std::string file = read_file(scratch.folder() / "out.html");
  CHECK(contains(file, "changes\" open>"));
  CHECK(contains(file, "makes 1 change<"));
  CHECK(file.find("<h3>By half") < file.find("<h3>By a sixth"));
  CHECK(file.find("<h3>By a sixth") < file.find("<h3>Still"));
}

TEST_CASE("serve and diff agree on what is noise") {
  const Scratch scratch;
  scratch.write("base.drill", "ruleset base\nvalue most -> int = 500\nquestion \"Roll\": d1000 <= most\n");
  // The gap between two such samples has a deviation of 0.007, so 3 in 1,000 is noise, 60 is not, and 15 is on the
  // edge.
  const int most = GENERATE(503, 514, 515, 516, 560);
  CAPTURE(most);
  scratch.write("more.drill",
                fmt::format("ruleset more extends \"base.drill\"\nreplace value most -> int = {}\n", most));
  const std::string sampled = " --max-states 1 --trials 10000 --threads 1";
  const bool is_noise = scratch.ask("diff base.drill more.drill" + sampled).at("questions").at(0).at("within_noise");
  scratch.ask("serve more.drill --export out.html" + sampled);
  CHECK(contains(read_file(scratch.folder() / "out.html"), ">within noise<") == is_noise);
  CHECK((is_noise ? most < 560 : most > 503));
}

TEST_CASE("serve --export writes one file and spoils none") {
  const Duel duel;
  CHECK(duel.ask("serve variants/harder.drill --export out.html").at("questions") == 1);
  const std::string file = read_file(duel.folder() / "out.html");
  CHECK(contains(file, "A Duel compared with Harder"));
  CHECK(contains(file, "−16.67"));  // From 3 faces in 6 to 2.
  CHECK(contains(file, "Changes value to_hit"));
  CHECK_FALSE(contains(file, "<script"));
  CHECK(duel.run("serve duel.drill --export duel.drill").status == 2);
  CHECK(duel.run("serve duel.drill --export no/folder.html").status == 2);
  duel.write("duel.drill", duel.rules + "value broken -> int = to_hot\n");
  CHECK(duel.run("serve duel.drill --export out.html").status == 1);
  CHECK(read_file(duel.folder() / "out.html") == file);
  duel.write("duel.drill", duel.rules + "question \"By zero\": 6 / (d6 - 1)\n");
  CHECK(duel.run("serve duel.drill --export out.html").status == 1);
  CHECK(contains(read_file(duel.folder() / "out.html"), "By zero"));
}

}  // namespace
}  // namespace drillbook::testing

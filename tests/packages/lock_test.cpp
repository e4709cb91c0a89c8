#include "tests/packages/club.h"

namespace drillbook::testing {
namespace {

TEST_CASE_METHOD(Club, "a lock file gives the same rules after their repository has moved on") {
  write_duel("1.0", 3);
  publish("v1");
  write_house();
  must("drillbook add house " + repository() + " && drillbook lock");
  write_duel("2.0", 4);
  publish("v2");
  must("drillbook update");
  CHECK(refusal("lock --verify") == "lock-differs");
  must("rm -r home && mkdir sent && mv drillbook.lock house sent");
  must("drillbook add sent/drillbook.lock && drillbook lock sent/drillbook.lock --verify");
  CHECK(ask("odds house doubled")["mean"] == 6);
  write_duel("1.0", 5, "home/rulesets/duel");
  CHECK(refusal("lock sent/drillbook.lock --verify") == "lock-differs");
}

TEST_CASE_METHOD(Club, "a lock file installs nothing if one source has other files") {
  write_duel("1.0", 3);
  write_house();
  must("drillbook add duel house && drillbook lock && rm -r home && echo >> house/house.drill");
  CHECK(refusal("add drillbook.lock") == "lock-source-differs");
  CHECK(files_under(folder() / "home", ".drill").empty());
}

TEST_CASE_METHOD(Club, "a lock file pins a game that a shipped base reaches by path") {
  write("mine/mine.drill", "ruleset mine version \"1\" extends warmaster_revolution_adapter\n");
  must("drillbook add mine");
  CHECK(ask("lock")["lock"]["shipped"].contains("warmaster"));
}

TEST_CASE_METHOD(Club, "a lock file pins shipped bases, and says which format it has") {
  write("mine/mine.drill", "ruleset mine version \"1\" extends acwarmaster\n");
  must("drillbook add mine");
  Json lock = ask("lock")["lock"];
  CHECK(lock["format"] == 1);
  CHECK((lock["shipped"].contains("stdlib") && lock["shipped"].contains("warmaster")));
  lock["shipped"]["warmaster"] = "sha256:0";
  write("other.lock", lock.dump());
  CHECK(refusal("lock other.lock --verify") == "lock-release-differs");
  CHECK(refusal("add other.lock", 0) == "lock-release-differs");
  std::vector<std::string> texts{"", "[]", "{\"format\": 1}", std::string(100'000, '[')};
  for (const Json& format : Json::parse("[2, 1.5, 4294967297, 1e23, true]")) {
    lock["format"] = format;
    texts.push_back(lock.dump());
  }
  for (const std::string& text : texts) {
    write("bad.lock", text);
    CHECK(refusal("add bad.lock") == "lock-unreadable");
  }
}

}  // namespace
}  // namespace drillbook::testing

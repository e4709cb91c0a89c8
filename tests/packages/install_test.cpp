#include "tests/packages/club.h"
#include "tools/archive/zip.h"
#include "tools/packages/versions.h"

namespace drillbook::testing {
namespace {

TEST_CASE_METHOD(Club, "a package is added, extended, updated and removed") {
  write_duel("1.0", 3);
  write_house();
  CHECK(refusal("add house") == "package-base-missing");
  CHECK(text_of("add house duel") == "Added house 0.1.\nAdded duel 1.0.\n");
  CHECK(ask("odds house doubled")["mean"] == 6);
  CHECK(ask("add duel")["packages"][0]["change"] == "unchanged");
  write_duel("1.1", 4);
  CHECK(text_of("update") == "Updated duel from 1.0 to 1.1.\nhouse 0.1 is unchanged.\n");
  CHECK(ask("odds house doubled")["mean"] == 8);
  CHECK(refusal("remove duel") == "package-breaks-another");
  must("drillbook remove duel house");
  CHECK(ask("list")["packages"].empty());
  CHECK(refusal("remove duel") == "package-unknown");
  CHECK(refusal("remove ../../duel") == "package-unknown");
}

TEST_CASE_METHOD(Club, "a folder, its zip and its repository have the hash that sha256sum gives") {
  write_duel("1.0", 3);
  write("duel/lists/a.army", "nothing\n");
  write("duel/.notes", "private");
  publish("v1");
  const std::string hash =
      "sha256:" + shell("cd duel && sha256sum lists/a.army main.drill | sha256sum").out.substr(0, 64);
  must(
      "cd duel && drillbook pack && cp duel-1.0.zip .. && touch main.drill && drillbook pack && cmp duel-1.0.zip "
      "../duel-1.0.zip");
  write("wrapped.zip", archive::write_zip({{"duel-main/lists/a.army", "nothing\n"},
                                           {"__MACOSX/x", ""},
                                           {"duel-main/main.drill", read_file(folder() / "duel/main.drill")}}));
  for (const std::string& source : std::vector<std::string>{"duel/", "duel-1.0.zip", "wrapped.zip", repository()}) {
    CHECK(ask("add " + source)["packages"][0]["hash"] == hash);
    CHECK(bonus() == 3);
    must("drillbook remove duel");
  }
}

TEST_CASE_METHOD(Club, "a tag holds a package until another is asked for") {
  write_duel("1.0", 3);
  publish("v1");
  write_duel("2.0", 4);
  publish("v2");
  must("drillbook add " + repository() + " --tag v1 && drillbook update");
  CHECK(bonus() == 3);
  CHECK(refusal("update duel --tag v9") == "package-unreadable");
  must("drillbook update duel --tag v2");
  CHECK(bonus() == 4);
  must("drillbook add " + repository() + "#v1");
  CHECK(bonus() == 3);
}

TEST_CASE_METHOD(Club, "git runs nothing for a package") {
  write_duel("1.0", 3);
  write("duel/.gitattributes", "* filter=mark\n");
  publish("v1");
  const std::string mark = "touch " + (folder() / "ran").string();
  for (const std::string hook : {"post-checkout", "reference-transaction"}) {
    write("hooks/" + hook, "#!/bin/sh\n" + mark + "\n");
  }
  write("settings", "[core]\nhooksPath = " + (folder() / "hooks").string() + "\n[filter \"mark\"]\nsmudge = " + mark +
                        "\n[protocol \"ext\"]\nallow = always\n");
  const std::string add = "chmod +x hooks/* && GIT_CONFIG_GLOBAL=$PWD/settings drillbook add ";
  must(add + repository());
  CHECK(shell(add + shell_word("ext::" + mark)).status == 1);
  CHECK(shell(add + "-- " + shell_word("--upload-pack=:;" + mark)).status != 0);
  CHECK(shell(add + repository() + " " + shell_word("--tag=--upload-pack=" + mark)).status != 0);
  CHECK(!exists(folder() / "ran"));
}

TEST_CASE_METHOD(Club, "a small source cannot unfold into endless folders") {
  // Each of twelve levels holds the last ten times.
  write("nest.sh", R"sh(git init -q --bare bomb.git && cd bomb.git && tree=$(git mktree </dev/null)
for level in $(seq 12); do tree=$(seq -f "040000 tree $tree	%g" 10 | git mktree); done
git update-ref HEAD $(git -c user.name=test -c user.email=test@example.invalid commit-tree -m bomb $tree))sh");
  must("sh -e nest.sh");
  CHECK(refusal("add bomb.git", 3) == "package-too-large");
  write("deep.zip",
        archive::write_zip({{"a.drill", "ruleset a\n"}, {"1/2/3/4/5/6/7/8/9/10/11/12/13/14/15/16/17/a", ""}}));
  CHECK(refusal("add deep.zip", 3) == "package-too-large");
}

TEST_CASE_METHOD(Club, "links are never installed") {
  write_duel("1.0", 3);
  must("ln -s main.drill duel/other.txt");
  publish("v1");
  for (const std::string& source : {std::string("duel"), repository()}) {
    CHECK(contains(run("add " + source).err, "`other.txt` is a link"));
  }
  CHECK(!exists(folder() / "home/rulesets/duel"));
}

TEST_CASE_METHOD(Club, "a failed update leaves every package as it was") {
  write_duel("1.0", 3);
  write_house();
  must("drillbook add duel house && cp -r home before");
  write("duel/main.drill", "ruleset duel version \"2\"\nvalue renamed -> int = 1\n");
  CHECK(refusal("update") == "package-breaks-another");
  write("duel/main.drill", "ruleset fight version \"2\"\n");
  CHECK(refusal("update") == "package-renamed");
  write_duel("2.0", 4);
  write("house/house.drill", "ruleset house version \"2\" extends duel\nvalue doubled -> int = nothing\n");
  CHECK(refusal("update") == "package-faulty");
  CHECK(run("update").err.starts_with("house/house.drill:2:24:"));
  must("diff -r before home");
}

TEST_CASE_METHOD(Club, "an update that runs out of room, or is killed, leaves the old package whole") {
  write_duel("1.0", 3);
  must("drillbook add duel");
  write_duel("2.0", 4);
  write("duel/notes.txt", std::string(100'000, 'x'));
  CHECK(shell("ulimit -c 0; ulimit -f 20; drillbook update").status != 0);
  CHECK(bonus() == 3);
  CHECK(ask("list")["packages"][0]["edited"] == false);
  // This git kills its caller, by when the new duel has been written out.
  write("bin/git", "#!/bin/sh\nkill -9 $PPID\n");
  CHECK(shell("chmod +x bin/git; TMPDIR=$PWD PATH=$PWD/bin:$PATH drillbook add duel " + repository()).status != 0);
  CHECK(exists(folder() / "home/rulesets/.waiting/duel"));
  CHECK(bonus() == 3);
  must("drillbook update");
  CHECK(bonus() == 4);
  CHECK(!exists(folder() / "home/rulesets/.waiting"));
}

TEST_CASE_METHOD(Club, "installs at the same time take turns") {
  write_duel("1", 1, "one");
  write_duel("2", 2, "two");
  must("for source in one two one two one two; do (drillbook add $source --force || touch failed) & done; wait");
  CHECK(!exists(folder() / "failed"));
  const Json installed = ask("list")["packages"].at(0);
  CHECK(installed["edited"] == false);
  CHECK(bonus() == (installed["version"] == "1" ? 1 : 2));
}

TEST_CASE_METHOD(Club, "the user's own files and edits are not lost") {
  write_duel("1.0", 3);
  write_duel("7", 7, "home/rulesets/duel");
  CHECK(refusal("add duel --force") == "package-not-added");
  CHECK(refusal("remove duel --force") == "package-not-added");
  must("mv home/rulesets/duel rival && drillbook add duel");
  CHECK(refusal("add rival") == "package-name-taken");
  write_duel("1.0", 5, "home/rulesets/duel");
  for (const std::string command : {"update", "remove duel", "add duel", "lock"}) {
    CHECK(refusal(command) == "package-edited");
  }
  must("drillbook update duel --force");
  CHECK(bonus() == 3);
  CHECK(contains(shell("DRILLBOOK_HOME=duel/main.drill drillbook add duel --json").out, "package-not-saved"));
}

TEST_CASE_METHOD(Club, "no name is shadowed in silence") {
  write("mine/a.drill", "ruleset warmaster version \"9\"\n");
  CHECK(refusal("add mine") == "package-name-shipped");
  write("lone.drill", "ruleset revolution version \"1\"\n");
  CHECK(refusal("add lone.drill", 0) == "package-name-of-variant");
  must("mv mine home/rulesets/warmaster");
  CHECK(ask("list")["packages"].at(1)["hidden"] == true);
  CHECK(refusal("check warmaster", 0) == "ruleset-hidden");
}

TEST_CASE_METHOD(Club, "a manifest gives a licence and least versions") {
  write_duel("1.9", 3);
  write_house();
  write("house/package.txt", "# Ours\r\nlicence: CC0 \x1b[31m\r\nneeds: duel 1.10");
  CHECK(refusal("add duel house") == "package-base-old");
  write_duel("1.10", 3);
  CHECK(ask("add duel house")["packages"][1]["needs"] == Json{{"duel", "1.10"}});
  const std::string listed = text_of("list");
  CHECK((contains(listed, "CC0") && !contains(listed, "\x1b")));
  write("house/package.txt", "needs duel\n");
  CHECK(refusal("pack house") == "package-manifest");
  write("plain/a.drill", "ruleset plain\n");
  CHECK(refusal("add plain", 0) == "package-unversioned");
}

TEST_CASE("versions are in the order that people mean") {
  const std::vector<std::string> rising{"0.9", "1.0-beta", "1.0-rc2", "1", "1.0.1", "v1.9", "1.10", "2022.03.29"};
  for (std::size_t one = 0; one < rising.size(); ++one) {
    for (std::size_t other = 0; other < rising.size(); ++other) {
      CHECK(packages::is_earlier(rising[one], rising[other]) == (one < other));
    }
  }
  CHECK(!packages::is_earlier("1", "1.0"));
}

}  // namespace
}  // namespace drillbook::testing

// Git sources that are reached through a server.
#include <httplib.h>

#include <future>

#include "tests/packages/club.h"

namespace drillbook::testing {
namespace {

/// Hands out a folder's files on loopback, and knows nothing of git.
class FileServer {
 public:
  explicit FileServer(const Path& folder) : port_(server_.bind_to_any_port("127.0.0.1")) {
    server_.set_mount_point("/", folder.string());
    listening_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
  }
  ~FileServer() {
    do {
      server_.stop();  // It does nothing until the server has started.
    } while (listening_.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready);
  }
  FileServer(const FileServer&) = delete;
  FileServer& operator=(const FileServer&) = delete;

  std::string address() const { return "http://127.0.0.1:" + std::to_string(port_); }

 private:
  httplib::Server server_;
  int port_;
  std::future<void> listening_;
};

TEST_CASE_METHOD(Club, "a plain web server can hold a package, at a tag and at a locked commit") {
  write_duel("1.0", 3);
  publish("v1");
  write_duel("2.0", 4);
  publish("v2");
  must("git -C duel update-server-info");
  const FileServer server(folder() / "duel");
  const std::string add = "no_proxy=127.0.0.1 drillbook add ";
  must(add + server.address() + "/.git --tag v1 && drillbook lock && drillbook remove duel");
  must(add + server.address() + "/.git");
  CHECK(bonus() == 4);
  must(add + "drillbook.lock --force");
  CHECK(bonus() == 3);
}

TEST_CASE_METHOD(Club, "git is stopped if the server never answers") {
  // This stands in for ssh, and reads until git has gone.
  const Result result = shell(
      "GIT_SSH_VARIANT=simple GIT_SSH_COMMAND='read -r line; :' DRILLBOOK_GIT_SECONDS=1 "
      "drillbook add --json ssh://example.invalid/duel.git");
  CHECK(result.status == 3);
  CHECK(result.json()["diagnostics"].back()["code"] == "package-too-slow");
  CHECK(ask("list")["packages"].empty());
}

}  // namespace
}  // namespace drillbook::testing

#include "tests/serve/server.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <stdexcept>
#include <thread>
#include <utility>

namespace drillbook::testing {
namespace {

/// Gives up after a minute, so that a fault fails the test and does not hang it.
bool comes_true(const std::function<bool()>& test) {
  for (int tries = 0; tries < 3000; ++tries) {
    if (test()) {
      return true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

}  // namespace

Server::Server(const Scratch& scratch, const std::string& arguments) {
  const Path output = scratch.folder() / "address.json";
  scratch.write("address.json", "");
  const std::string command =
      fmt::format("cd {} && exec {} serve {} --port 0 --threads 1 --json >address.json 2>errors.txt",
                  shell_word(scratch.folder()), shell_word(DRILLBOOK_PROGRAM), arguments);
  process_ = fork();
  if (process_ < 0) {
    throw std::runtime_error("no process could be started");
  }
  if (process_ == 0) {
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
  }
  comes_true([&] { return read_file(output).ends_with('\n'); });
  port_ = Json::parse(read_file(output)).at("port");
}

Server::~Server() {
  if (process_ != 0) {
    interrupt();
  }
}

Reply Server::send(const std::string& bytes) const {
  const int connection = socket(AF_INET, SOCK_STREAM, 0);
  const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port_)), {htonl(INADDR_LOOPBACK)}};
  std::string text;
  if (connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
    ::send(connection, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    std::array<char, 4096> buffer{};
    for (ssize_t got = 0; (got = read(connection, buffer.data(), buffer.size())) > 0;) {
      text.append(buffer.data(), static_cast<std::size_t>(got));
    }
  }
  close(connection);
  const std::size_t gap = text.find("\r\n\r\n");
  if (gap == std::string::npos) {
    return {};
  }
  return {std::stoi(text.substr(text.find(' '))), text.substr(0, gap), text.substr(gap + 4)};
}

Reply Server::get(const std::string& path) const {
  return send(fmt::format("GET {} HTTP/1.1\r\nHost: {}\r\n\r\n", path, host()));
}

Reply Server::post(const std::string& path, const std::string& body, const std::string& headers) const {
  return send(fmt::format("POST {} HTTP/1.1\r\nHost: {}\r\n{}Content-Length: {}\r\n\r\n{}", path, host(), headers,
                          body.size(), body));
}

Json Server::job(Json job) const {
  job.emplace("slot", "test");
  return Json::parse(post("/job", job.dump()).body);
}

Json Server::state_after(const Json& earlier) const {
  comes_true([&] { return state().at("version") != earlier.at("version"); });
  return state();
}

bool Server::comes_to_have_workers(std::size_t count) const {
  return comes_true([&] {
    std::size_t found = 0;
    for (const auto& thread : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process_))) {
      std::ifstream children(thread.path() / "children");
      for (pid_t child = 0; children >> child;) {
        ++found;
      }
    }
    return found == count;
  });
}

int Server::interrupt() {
  kill(process_, SIGINT);
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace drillbook::testing

// The real program as a server, and a client that sends it exactly the bytes that a test gives.
#pragma once

#include <sys/types.h>

#include <string>

#include "tests/tools/harness.h"

namespace drillbook::testing {

struct Reply {
  int status = 0;  // 0 if there was no connection.
  std::string head;
  std::string body;
};

class Server {
 public:
  /// Runs `drillbook serve ARGUMENTS --port 0` in the folder, and waits until it gives its address.
  Server(const Scratch& scratch, const std::string& arguments);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  int port() const { return port_; }
  std::string host() const { return "127.0.0.1:" + std::to_string(port_); }

  Reply send(const std::string& bytes) const;
  Reply get(const std::string& path) const;
  /// Each of the headers ends with its line end.
  Reply post(const std::string& path, const std::string& body,
             const std::string& headers = "Content-Type: application/json\r\n") const;
  /// The slot is "test" unless the job names one.
  Json job(Json job) const;
  Json state() const { return Json::parse(get("/state").body); }
  /// Waits for a state other than this one.
  Json state_after(const Json& earlier) const;

  /// Waits until it has just this many child processes.
  bool comes_to_have_workers(std::size_t count) const;
  /// As Ctrl-C does. Gives the exit status, or -1 if a signal ended it.
  int interrupt();

 private:
  pid_t process_ = 0;
  int port_ = 0;
};

}  // namespace drillbook::testing

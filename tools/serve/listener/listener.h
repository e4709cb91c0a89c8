// All that Drillbook needs of HTTP. It is a module that only `serve` loads, because Debian's cpp-httplib brings OpenSSL
// with it, which would slow the start of every command.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>

namespace drillbook::serve {

struct Request {
  std::string method;
  std::string path;
  std::multimap<std::string, std::string> headers;  // Their names are in lower case.
  std::string body;
};

struct Response {
  int status = 200;
  std::string type;
  std::string body;
  std::map<std::string, std::string> headers;
};

struct Service {
  std::function<Response(const Request&)> respond;  // Called on many threads at once. It must not throw.
  std::size_t threads = 0;
  std::size_t largest_body = 0;
};

class Listener {
 public:
  /// Stops listening, and waits for the requests in hand.
  virtual ~Listener() = default;

  /// On 127.0.0.1 alone. Port 0 is any that is free. Gives the port, or 0 if it cannot be had.
  virtual int bind(int port) = 0;
  /// Returns at once.
  virtual void start(Service service) = 0;
};

}  // namespace drillbook::serve

/// The module's one entry.
extern "C" [[gnu::visibility("default")]] drillbook::serve::Listener* drillbook_new_listener();

// The only file that knows cpp-httplib.
#include <httplib.h>
#include <sys/socket.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "tools/serve/listener/listener.h"

namespace drillbook::serve {
namespace {

constexpr const char* loopback = "127.0.0.1";

Request plain_request(const httplib::Request& from) {
  Request request{from.method, from.path};
  for (const auto& [name, value] : from.headers) {
    std::string lower = name;
    std::transform(lower.begin(), lower.end(), lower.begin(),
                   [](unsigned char letter) { return std::tolower(letter); });
    request.headers.emplace(lower, value);
  }
  return request;
}

void copy_response(const Response& from, httplib::Response& to) {
  to.status = from.status;
  to.set_content(from.body, from.type);
  for (const auto& [name, value] : from.headers) {
    to.set_header(name, value);
  }
}

/// The library's own pool aborts the process if one of its threads cannot start. This one throws.
class ConnectionPool : public httplib::TaskQueue {
 public:
  using Task = std::function<void()>;
  /// Later versions of the library want to hear that a task was taken.
  using Receipt = decltype(std::declval<httplib::TaskQueue&>().enqueue(Task()));

  explicit ConnectionPool(std::size_t threads) {
    while (threads_.size() < threads) {
      threads_.emplace_back([this](const std::stop_token& stop) {
        while (const Task task = take(stop)) {
          task();
        }
      });
    }
  }

  Receipt enqueue(Task task) override {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    has_task_.notify_one();
    return static_cast<Receipt>(true);
  }

  void shutdown() override { threads_.clear(); }

 private:
  /// Empty once it is stopped and no task is left.
  Task take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (!has_task_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
      return {};
    }
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    return task;
  }

  std::mutex mutex_;
  std::condition_variable_any has_task_;
  std::deque<Task> tasks_;
  std::vector<std::jthread> threads_;
};

class HttplibListener : public Listener {
 public:
  ~HttplibListener() override {
    if (thread_.joinable()) {
      server_.stop();
      thread_.join();
    }
  }

  int bind(int port) override {
    // The library's own choice, SO_REUSEPORT, would let two servers share a port unawares.
    server_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    server_.set_tcp_nodelay(true);
    if (port == 0) {
      return std::max(server_.bind_to_any_port(loopback), 0);
    }
    return server_.bind_to_port(loopback, port) ? port : 0;
  }

  void start(Service service) override {
    service_ = std::move(service);
    pool_ = std::make_unique<ConnectionPool>(service_.threads);
    server_.new_task_queue = [this] { return pool_.release(); };
    // An idle connection would hold a thread, and hold up Ctrl-C.
    server_.set_keep_alive_max_count(1);
    server_.set_keep_alive_timeout(1);
    server_.set_read_timeout(2);
    server_.set_payload_max_length(service_.largest_body);
    // The library would otherwise read a body of any size, if it came in chunks or compressed.
    server_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      if (request.method != "POST") {
        copy_response(service_.respond(plain_request(request)), response);
      } else if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
                 request.has_header("Content-Encoding")) {
        copy_response({411, "text/plain", "A body must be sent plain, with its length.\n"}, response);
      } else {
        return httplib::Server::HandlerResponse::Unhandled;
      }
      return httplib::Server::HandlerResponse::Handled;
    });
    server_.Post(".{0,64}", [this](const httplib::Request& from, httplib::Response& response) {
      Request request = plain_request(from);
      request.body = from.body;
      copy_response(service_.respond(request), response);
    });
    thread_ = std::thread([this] {
      server_.listen_after_bind();
      has_ended_ = true;
    });
    // Until it runs, it would not hear `stop`.
    while (!server_.is_running() && !has_ended_) {
      std::this_thread::yield();
    }
  }

 private:
  Service service_;
  std::unique_ptr<ConnectionPool> pool_;  // Until the server takes it.
  httplib::Server server_;
  std::thread thread_;
  std::atomic<bool> has_ended_ = false;
};

}  // namespace
}  // namespace drillbook::serve

drillbook::serve::Listener* drillbook_new_listener() { return new drillbook::serve::HttplibListener; }

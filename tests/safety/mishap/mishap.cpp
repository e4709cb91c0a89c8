// Preloaded into the program under test, to spoil the Nth call by which it changes the disk.
// KILL_AT=N sends it SIGKILL there, and FULL_AT=N fails the call for want of room. A write gets half way first.
// It makes the file MISHAP_MARK when it strikes, so that a test knows when N has passed the last call.
#include <dlfcn.h>
#include <sys/stat.h>
#include <sys/types.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace {

std::atomic<long> calls = 0;

long setting(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? 0 : std::strtol(text, nullptr, 10);
}

template <class Result, class... Arguments>
Result call_real(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

bool is_due() { return ++calls == setting("KILL_AT") + setting("FULL_AT"); }

int strike() {
  call_real<int>("creat", std::getenv("MISHAP_MARK"), DEFFILEMODE);
  if (setting("KILL_AT") != 0) {
    std::raise(SIGKILL);
  }
  errno = ENOSPC;
  return -1;
}

template <class... Arguments>
int call_unless_due(const char* name, Arguments... arguments) {
  return is_due() ? strike() : call_real<int>(name, arguments...);
}

}  // namespace

// Each takes the place of the C library's function that is named after it.
ssize_t risky_write(int file, const void* bytes, size_t size) __asm__("write");
int risky_fsync(int file) __asm__("fsync");
int risky_rename(const char* from, const char* to) __asm__("rename");
int risky_rename_at(int from_folder, const char* from, int to_folder, const char* to,
                    unsigned manner) __asm__("renameat2");

ssize_t risky_write(int file, const void* bytes, size_t size) {
  constexpr int standard_error = 2;
  if (file > standard_error && is_due()) {
    call_real<ssize_t>("write", file, bytes, size / 2);
    return strike();
  }
  return call_real<ssize_t>("write", file, bytes, size);
}

int risky_fsync(int file) { return call_unless_due("fsync", file); }

int risky_rename(const char* from, const char* to) { return call_unless_due("rename", from, to); }

int risky_rename_at(int from_folder, const char* from, int to_folder, const char* to, unsigned manner) {
  return call_unless_due("renameat2", from_folder, from, to_folder, to, manner);
}

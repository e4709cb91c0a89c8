// What can keep the server from starting.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::serve::messages {

inline constexpr Message port_taken{"port-taken", "port {0} is in use, or is not open to you",
                                    "Give another with --port, or `--port 0` for any that is free.", Severity::limit};

inline constexpr Message server_missing{
    "server-missing", "the web server could not be loaded: {0}",
    "Keep drillbook_http.so beside the program. `--export results.html` works without it."};

}  // namespace drillbook::serve::messages

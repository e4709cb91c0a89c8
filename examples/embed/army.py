#!/usr/bin/env python3
"""Judges the army list on standard input. Usage: army.py RULES < LIST"""
import ctypes
import json
import sys
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_void_p
from typing import Any

OK = 0

library = ctypes.CDLL("libdrillbook.so.1")
Out = POINTER(c_void_p)
for name, returns, takes in [
    ("drillbook_load", c_int, [c_char_p, POINTER(c_char_p), c_size_t, Out, Out]),
    ("drillbook_ruleset_free", None, [c_void_p]),
    ("drillbook_army_text", c_int, [c_void_p, c_char_p, c_char_p, c_void_p, Out]),
    ("drillbook_result_json", c_char_p, [c_void_p]),
    ("drillbook_result_free", None, [c_void_p]),
]:
    function = getattr(library, name)
    function.restype = returns
    function.argtypes = takes


def take_json(result: c_void_p) -> dict[str, Any]:
    """Reads a result, and frees it."""
    try:
        answer: dict[str, Any] = json.loads(library.drillbook_result_json(result))
        return answer
    finally:
        library.drillbook_result_free(result)


def judge(rules: str, text: bytes) -> dict[str, Any]:
    ruleset, result = c_void_p(), c_void_p()
    status = library.drillbook_load(rules.encode(), None, 0, byref(ruleset), byref(result))
    loading = take_json(result)
    if status != OK:
        sys.exit("\n".join(diagnostic["message"] for diagnostic in loading["diagnostics"]))
    library.drillbook_army_text(ruleset, b"list", text, None, byref(result))
    library.drillbook_ruleset_free(ruleset)
    return take_json(result)


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    verdict = judge(sys.argv[1], sys.stdin.buffer.read())
    if verdict["points"] is not None:
        print(verdict["points"], "points,", "legal" if verdict["legal"] else "not legal")
    for problem in verdict["problems"]:
        print(f"line {problem['line']}: {problem['message']}")
    return 0 if verdict["legal"] else 1


if __name__ == "__main__":
    sys.exit(main())

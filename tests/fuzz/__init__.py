"""Fuzzers for all that Turnpost reads from outside: `make fuzz`.

A target is a module with `samples()`, the inputs to start from; `WORDS`, for the fuzzer to splice in; and
`check(data)`, which raises if Turnpost fails on an input.
"""

TARGETS = ("mail", "maps", "exports", "orders")

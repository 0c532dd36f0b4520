"""Writes the C source of pirkit._native from the public headers. Usage: write_native.py OUTPUT"""

import re
import sys
from pathlib import Path

import cffi

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "include"
NOT_BOUND = {"pirkit/plugin.h", "pirkit/support.h"}
# What cffi does not read: comments, directives, macros and inline functions.
NOISE = re.compile(
    r"/\*.*?\*/|^#(?:\\\n|[^\n])*|PIR_(?:BEGIN|END)_DECLS|PIR_PRINTF\(.*?\)|^static inline.*?^}",
    re.DOTALL | re.MULTILINE,
)
EXTRAS = """
static char *const PIR_VERSION;
void free(void *);

extern "Python" {
    void on_diagnostic(const pir_diagnostic *, void *);
    bool on_write(const char *, size_t, void *);
    pir_rewrite on_rule(pir_rewriter *, pir_op *);
    pir_rewrite on_pass(pir_rewriter *, pir_module *);
    bool on_before(const pir_pass_event *, void *);
    bool on_after(const pir_pass_event *, void *);
    bool on_rewrite(const pir_rewrite_event *, void *);
}
"""


def declarations(header: Path, seen: set[str]) -> str:
    """Those of the header, after those of the headers that it includes."""
    text = header.read_text()
    earlier = ""
    for name in re.findall(r'#include "(.*)"', text):
        if name not in seen:
            seen.add(name)
            earlier += declarations(INCLUDE / name, seen)
    return earlier + NOISE.sub("", text)


def main() -> None:
    builder = cffi.FFI()
    builder.cdef(declarations(HERE / "glue.h", set(NOT_BOUND)) + EXTRAS)
    builder.set_source("pirkit._native", '#include "glue.h"', compiler_verbose=False)
    builder.emit_c_code(sys.argv[1])


if __name__ == "__main__":
    main()

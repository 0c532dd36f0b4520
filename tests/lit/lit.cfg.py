"""Run these through ctest, or as: lit -sv --param bin=build/bin tests/lit"""

import os
import shlex
import shutil
import sys
from pathlib import Path

import lit.formats

config = globals()["config"]
parameters = globals()["lit_config"].params
here = Path(__file__).resolve().parent
tools = Path(parameters.get("bin", "build/bin")).resolve()
filecheck = Path(parameters.get("filecheck") or shutil.which("FileCheck-14")).resolve()
include = here.parent.parent / "include"

config.name = "pirkit"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".pir", ".test"]
config.test_source_root = str(here)
config.test_exec_root = str(tools.parent / "tests/lit")
if emulator := parameters.get("emulator"):
    programs, tools = tools, tools.parent / "emulated"
    tools.mkdir(exist_ok=True)
    for program in programs.iterdir():
        (tools / program.name).write_text(
            f'#!/bin/sh\nexec {emulator} {shlex.quote(str(program))} "$@"\n'
        )
        (tools / program.name).chmod(0o755)
config.environment["PATH"] = os.pathsep.join(
    [str(tools), str(filecheck.parent), os.environ["PATH"]]
)
# A sanitizer's report must not pass for a refusal, whose status is 1.
config.environment["ASAN_OPTIONS"] = config.environment["UBSAN_OPTIONS"] = "exitcode=99"
config.substitutions += [
    ("%data", str(here.parent / "data")),
    ("%examples", str(here.parent.parent / "examples")),
    ("%cc_plugin", f"{parameters.get('cc', 'cc')} -shared -fPIC -I{include}"),
    ("%python", f"{sys.executable} -B"),
    ("%exits", f"sh {here / 'exits'}"),
    ("%scratch", "rm -rf %t && mkdir %t && cd %t"),
]
config.available_features.update(
    tool for tool in ("dot", "chromium", "strace") if shutil.which(tool)
)

"""Runs the manual's `console` blocks, and checks their output.

Usage: manual.py BIN FILECHECK [--paddle]
A line `...` stands for any lines. A block after a line that ends in "`NAME`:" is saved as NAME, or,
if the project has that file, must be a part of it. Links must lead to files. The blocks that need
Paddle run only with --paddle, and no others do.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN, FILECHECK = (Path(argument).resolve() for argument in sys.argv[1:3])
WITH_PADDLE = "--paddle" in sys.argv
ENVIRONMENT = os.environ | {"PATH": f"{BIN}:{FILECHECK.parent}:{os.environ['PATH']}"}
BLOCK = re.compile(r"(?:`([\w./]+)`:\n\n)?```(\w*)\n(.*?)```", re.DOTALL)


def faults_of_session(session, folder):
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, shown = re.split(r"(?<!\\)\n", step, maxsplit=1)
        done = subprocess.run(
            command,
            shell=True,
            cwd=folder,
            env=ENVIRONMENT,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        lines = [f"{line.rstrip()}\n" for line in shown.splitlines()]
        pattern = "".join("(?s:.*)" if line == "...\n" else re.escape(line) for line in lines)
        may_find = re.search("pir-diff|pir-paddle (check|compare)", command)
        failed = done.returncode != 0 and not may_find and "error" not in shown
        if failed or not re.fullmatch(pattern, re.sub(" +\n", "\n", done.stdout)):
            yield f"$ {command}\n{done.stdout}"


def faults_of_page(page, folder):
    text = page.read_text()
    for link in re.findall(r"\]\((?!https:)([^)#]+)", text):
        if not (page.parent / link).exists():
            yield f"no file {link}"
    shutil.copytree(ROOT / "examples", folder / "examples")
    for suffix in (".json", ".pdiparams"):
        shutil.copy(ROOT / f"tests/data/models/cnn_batch_norm{suffix}", folder / f"model{suffix}")
    for name, language, block in BLOCK.findall(text):
        if language == "console":
            if (page.stem == "pir-paddle" or "$ pir-paddle" in block) == WITH_PADDLE:
                yield from faults_of_session(block, folder)
        elif (ROOT / name).is_file():
            if block not in (ROOT / name).read_text():
                yield f"{name} does not hold:\n{block}"
        elif name:
            (folder / name).write_text(block)


failed = False
for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
    with tempfile.TemporaryDirectory() as scratch:
        for fault in faults_of_page(page, Path(scratch)):
            print(f"{page.relative_to(ROOT)}: {fault}")
            failed = True
sys.exit(failed)

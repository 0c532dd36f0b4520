import doctest
import re
import shutil

import pytest

import pirkit

pytest.importorskip("paddle")


def test_the_manuals_examples_print_what_it_shows(root, tmp_path, monkeypatch):
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    page = re.sub("```.*", "", (root / "docs/python.md").read_text())
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", "python.md", 0)
    with pirkit.Context():
        failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried) == (0, page.count(">>> "))

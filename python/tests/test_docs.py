"""The examples print what they show."""

import doctest
import subprocess
import sys

import gridwright


def test_the_manual_and_the_docstring(root, monkeypatch):
    monkeypatch.chdir(root)
    page = (root / "docs/python.md").read_text().replace("\n```", "\n\n```")
    test = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for results in (runner.run(test), doctest.testmod(gridwright)):
        assert results.attempted and not results.failed


def test_the_study(root, tmp_path):
    call = [sys.executable, root / "python/examples/formulation_study.py", "--towns", "6", "7"]
    table = subprocess.check_output([*call, "--seeds", "1"], cwd=tmp_path, text=True)
    assert [table.count(name) for name in ("cuts", "flow", "mtz")] == [2, 2, 2]
    assert (tmp_path / "formulations.png").read_bytes().startswith(b"\x89PNG")

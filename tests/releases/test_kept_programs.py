"""Programs written against each release must get the answers that it gave.

The files in programs/ were recorded from the release that they are named for.
"""

import doctest
import json
from pathlib import Path

import pytest

from tests.releases.comparing import released_part
from tests.sites import Site

PROGRAMS = Path(__file__).parent / "programs"
COMMANDS = [
    pytest.param(run, id=f"{path.stem} {run['command']}")
    for path in sorted(PROGRAMS.glob("*.json"))
    for run in json.loads(path.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("run", COMMANDS)
def test_a_command_answers_as_it_did(run, tmp_path):
    arguments = run["command"].split()
    result = Site(tmp_path).run(*arguments, stdin=run["input"])
    format = arguments[arguments.index("--format") + 1] if "--format" in arguments else "text"
    now, then = released_part(result.stdout, run["output"], format)
    assert (result.returncode, now) == (run["status"], then)


@pytest.mark.parametrize("calls", sorted(PROGRAMS.glob("*.txt")), ids=lambda path: path.stem)
def test_python_calls_answer_as_they_did(calls):
    results = doctest.testfile(str(calls), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)

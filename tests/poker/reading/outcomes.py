"""Short ways to ask what the reader makes of a text."""

from poker.rules import Kind, NamedLine, Problem, read

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "HDSC"]


def named(source, kind=Kind.FIVE):
    return [str(entry) for entry in read(source, kind) if isinstance(entry, NamedLine)]


def outcomes(source, kind=Kind.FIVE):
    """For each line that is not silently skipped, its number and what became of it."""
    return [(entry.line, _outcome(entry)) for entry in read(source, kind)]


def reason(line, kind=Kind.FIVE):
    [problem] = read(line, kind)
    assert isinstance(problem, Problem), problem
    assert problem.invalid, problem
    return problem.reason


def _outcome(entry):
    if isinstance(entry, NamedLine):
        return str(entry.hand)
    return "invalid" if entry.invalid else "notice"

"""Names hand files at a terminal: results to standard output, and all else to standard error."""

import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from operator import attrgetter
from typing import BinaryIO

from poker import writing
from poker.reading.answers import Verdict
from poker.reading.batches import Batch, Problem, excerpt
from poker.reading.reader import Reading
from poker.reading.tally import NO_ANSWERS, NO_HANDS, Tally
from poker.rules.chance import random_lines
from poker.rules.codes import spell
from poker.rules.kinds import Kind
from poker.rules.notation.deals import Deal
from poker.writing import Format
from tabletop.core.escaping import for_terminal
from tabletop.core.refusals import Refusal
from tabletop.core.terminal import Progress, tell

STANDARD_INPUT = "<stdin>"
FLAGS = {kind: f" (--{kind})" for kind in Kind} | {Kind.FIVE: " (no flag)"}
SOME_INVALID, UNREADABLE = 1, 2


class Naming:
    """One run of the command. A file that cannot be read does not stop the others."""

    def __init__(self, kind: Kind, *, save: bool, check: bool) -> None:
        self.kind = kind
        self.save = save
        self.check = check
        self.tally = Tally()
        self.status = 0
        self.why_no_hands = NO_HANDS
        self.links: list[str] = []

    def run(self, paths: list[str], format: Format, *, summary: bool) -> int:
        batches = (batch for path in paths for batch in self._read(path))
        if summary:
            deque(batches, maxlen=0)
            pieces = iter([writing.write_counts(self.tally.summary(), format)])
        elif format is Format.CSV and len(paths) > 1:
            pieces = self._write_one_table(batches)
        else:
            pieces = writing.write(batches, self.kind, format, checked=self.check)
        for piece in pieces:
            if self.tally.hands or self.status != UNREADABLE:
                _write(piece)
        for link in self.links:
            # A line of prose would spoil a CSV or JSON document.
            print(f"Saved at {link}", file=sys.stdout if format is Format.TEXT else sys.stderr)
        return self.status

    def _write_one_table(self, batches: Iterator[Batch]) -> Iterator[bytes]:
        """The header needs every file's kept columns, so the hands wait in a temporary file."""
        import pickle
        from tempfile import TemporaryFile

        fields: dict[str, None] = {}
        count = 0
        with TemporaryFile() as spool:
            for count, batch in enumerate(filter(len, batches), start=1):  # noqa: B007
                fields |= dict.fromkeys(writing.fields_of(batch, self.check))
                pickle.dump(batch, spool)
            spool.seek(0)
            waiting = (pickle.load(spool) for _ in range(count))
            yield from writing.write(waiting, self.kind, Format.CSV, fields=tuple(fields))

    def _read(self, path: str) -> Iterator[Batch]:
        name = STANDARD_INPUT if path == "-" else path
        hands, invalid, checked = self.tally.hands, self.tally.invalid, self.tally.checked
        try:
            with _open(path) as stream:
                yield from (self._read_and_save if self.save else self._read_stream)(stream, name)
        except BrokenPipeError:
            raise
        except (OSError, Refusal) as error:
            tell(f"{name}: {getattr(error, 'strerror', None) or error}")
            self.status = UNREADABLE
            return
        hands, invalid = self.tally.hands - hands, self.tally.invalid - invalid
        if not hands:
            tell(f"{name}: {self.why_no_hands}")
        is_unchecked = self.check and self.tally.checked == checked
        if hands and is_unchecked:
            tell(f"{name}: {NO_ANSWERS}")
        if invalid or not hands or is_unchecked or (self.check and self.tally.differing):
            self.status = max(self.status, SOME_INVALID)

    def _read_and_save(self, stream: BinaryIO, name: str) -> Iterator[Batch]:
        from poker.command import saving

        lines = self.tally.hands + self.tally.invalid
        with saving.copy_of(stream) as copy:
            yield from self._read_stream(copy, name)
            if self.tally.hands + self.tally.invalid > lines:
                self.links.append(saving.save(copy, name, self.kind))

    def _read_stream(self, stream: BinaryIO, name: str) -> Iterator[Batch]:
        size = os.fstat(stream.fileno()).st_size if _is_a_file(stream) else None
        with Progress(name, size, unit="hands") as progress:
            reading = Reading(stream, self.kind)
            for batch, problems in reading:
                self.tally.add(batch, problems)
                if self.check:
                    problems = sorted(problems + _differences(batch), key=attrgetter("line"))
                if problems or sys.stdout.isatty():
                    progress.clear()
                _report(problems, name)
                yield batch
                if not stream.isatty():
                    progress.update(stream.tell() if size else self.tally.hands)
        self.why_no_hands = reading.why_no_hands


def write_random(count: int, kind: Kind, seed: int | None) -> None:
    done = 0
    with Progress("Dealing", count) as progress:
        for lines in random_lines(count, kind, seed):
            if sys.stdout.isatty():
                progress.clear()
            _write(lines)
            progress.update(done := done + lines.count(b"\n"))


def _open(path: str) -> AbstractContextManager[BinaryIO]:
    if path != "-":
        return open(path, "rb")  # noqa: PTH123 (importing pathlib would slow every start)
    if sys.stdin.isatty():
        tell("Type one hand on each line. Ctrl-D ends (on Windows, Ctrl-Z and Enter).")
    return nullcontext(sys.stdin.buffer)


def _is_a_file(stream: BinaryIO) -> bool:
    return stream.seekable() and hasattr(stream, "raw")


def _differences(batch: Batch) -> list[Problem]:
    """A problem for each line whose expected answer differs from ours, or is not understood."""
    problems = []
    for named in () if batch.verdicts is None else batch[batch.verdicts > Verdict.AGREES]:
        doubt = ", which is not understood;" if named.verdict is Verdict.NOT_UNDERSTOOD else ", but"
        reason = f'expected "{excerpt(named.expected)}"{doubt} the answer is "{named.answer}"'
        problems.append(Problem(named.line, str(named.showdown or named.hand), reason))
    return problems


def _report(problems: list[Problem], name: str) -> None:
    lines = [_as_a_message(problem, name) for problem in problems]
    if not "".join(lines).isprintable():
        lines = list(map(for_terminal, lines))
    sys.stderr.write("\n".join([*lines, ""]))


def _as_a_message(problem: Problem, name: str) -> str:
    if problem.about_file and not problem.text:
        return f"{name}: notice: {problem.reason}"
    notice = "" if problem.invalid else "notice: "
    reason = problem.reason + (FLAGS[problem.fits] if problem.fits else "")
    reason += f" ({_odds_command(problem.unfinished)})" if problem.unfinished else ""
    return f'{name}:{problem.line}: {notice}{reason} (in "{problem.text}")'


def _odds_command(deal: Deal) -> str:
    board, *hands = (spell(codes).replace(" ", "") for codes in (deal.board, *deal.hands))
    return " ".join(["tabletop odds", *hands, *(["--board", board] if board else [])])


def _write(piece: bytes) -> None:
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(piece)
    else:
        sys.stdout.write(piece.decode())
    sys.stdout.flush()

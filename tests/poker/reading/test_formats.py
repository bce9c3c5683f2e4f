import csv
import io
import json

import pytest

from poker import writing
from poker.reading.reader import Reading
from poker.rules import Kind, NamedLine, Problem, read
from poker.rules.chance import random_lines
from poker.rules.samples import SAMPLES
from poker.writing import Format
from tests.poker.reading.outcomes import named, outcomes

LABELLED = '=1+1: 2H 3H 4H 5H 7C | Zoë "Z" \\ #1: AS AD 8C 9C JD\n'.encode()


def export(source, kind, format):
    batches = (batch for batch, _ in Reading(io.BytesIO(source), kind))
    return b"".join(writing.write(batches, kind, format))


def sample_of(kind):
    labelled = LABELLED if kind is Kind.SHOWDOWN else b""
    return SAMPLES[kind] + labelled + b"".join(random_lines(400, kind, seed=1))


@pytest.mark.parametrize("kind", Kind)
def test_text_has_a_line_for_each_hand(kind):
    source = sample_of(kind)
    assert export(source, kind, Format.TEXT).decode().splitlines() == named(source, kind)


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("kind", Kind)
def test_an_export_reads_back_as_the_same_hands(kind, format):
    source = sample_of(kind)
    exported = export(source, kind, format)
    assert named(exported, kind) == named(source, kind)
    assert "invalid" not in dict(outcomes(exported, kind)).values()


@pytest.mark.parametrize("kind", Kind)
def test_json_reads_back_after_it_has_been_indented(kind):
    indented = json.dumps(json.loads(export(SAMPLES[kind], kind, Format.JSON)), indent=2)
    assert named(indented, kind) == named(SAMPLES[kind], kind)


def test_csv_and_json_say_the_same():
    source = b"\n9h Ks 10s Jd Qc 6d 5c"
    row = {
        "line": 2,
        "cards": "9H KS TS JD QC 6D 5C",
        "best_five": "9H KS TS JD QC",
        "name": "Straight",
        "description": "Straight, king high",
        "strength": 5862,
    }
    assert json.loads(export(source, Kind.BEST, Format.JSON)) == [row]
    table = csv.DictReader(io.StringIO(export(source, Kind.BEST, Format.CSV).decode()))
    assert list(table) == [{key: str(value) for key, value in row.items()}]


def test_json_of_no_hands_is_an_empty_list():
    assert json.loads(export(b"", Kind.FIVE, Format.JSON)) == []


def test_no_cell_is_a_formula():
    assert b"\n1,'=1+1: " in export(LABELLED, Kind.SHOWDOWN, Format.CSV).replace(b'"', b"")
    problems = b"".join(writing.write_problems([[Problem(3, "=cmd()", "no cards")]]))
    assert problems == b"line,text,reason\n3,'=cmd(),no cards\n"


def test_an_invalid_lines_tab_stays_a_tab():
    problems = b"".join(writing.write_problems([[Problem(3, "AH\tKH\t=1\x1b", "no")]]))
    assert problems.endswith(b"3,AH\tKH\t'=1\\x1b,no\n")


@pytest.mark.parametrize("format", [Format.CSV, Format.JSON])
@pytest.mark.parametrize(
    "source",
    [
        'Ann,Cy,"Bo | ""B""",expected\n' + "2H 3H 4H 5H 7C,,AS AD 8C 9C JD,Ann\n" * 9,
        "Ann 2H 3H 4H 5H 7C | Zoë AS AD 8C 9C JD => Zoë\n" * 9,
    ],
    ids=["headings", "beside"],
)
def test_an_export_keeps_each_seats_name_and_so_its_winners_and_checks(source, format):
    def facts(contents):
        lines = [entry for entry in read(contents, Kind.SHOWDOWN) if isinstance(entry, NamedLine)]
        return [(line.with_every_name.players, line.winners, line.verdict) for line in lines]

    assert facts(export(source.encode(), Kind.SHOWDOWN, format)) == facts(source)


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("kind", [Kind.SHOWDOWN, Kind.HOLDEM, Kind.OMAHA])
def test_an_export_read_as_five_cards_names_its_own_kind_on_every_line(kind, format):
    problems = [entry for entry in read(export(SAMPLES[kind], kind, format)) if entry.invalid]
    assert [problem.fits for problem in problems] == [kind] * len(named(SAMPLES[kind], kind))


def test_lines_with_labels_may_be_followed_by_a_longer_one_without():
    source = b"Ann: 2H 3H 4H 5H 7C | Bo: AS AD 8C 9C JD\n" * 20
    source += b"2H 3H 4H 5H 7C | AS AD 8C 9C JD | KS KD KC 2D 3C"
    text = export(source, Kind.SHOWDOWN, Format.TEXT).decode()
    assert text.splitlines() == named(source, Kind.SHOWDOWN)

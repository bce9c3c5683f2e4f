"""Hand files for the tests of storage and pages, and ways to read a page."""

import html
import io
import re
from functools import cache
from itertools import combinations, islice

from django.utils.html import strip_tags
from openpyxl import Workbook

from tabletop.core.cards import Card, Rank, Suit

PAIR, FLUSH = b"3H JS 3C 7C 5D\n", b"AH 9H 7H 4H 2H\n"
HOLDEM = b"2C 7D 9H JS 3S | AH AD | KC QC | 8S TD\n"

# A hold'em hand, and then an Omaha hand that was run twice.
HISTORY = b"""\
PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2020/01/01 12:00:00 ET
Table 'Lake' 6-max Seat #1 is the button
Seat 1: Otter ($200 in chips)
Seat 2: Heron ($200 in chips)
*** HOLE CARDS ***
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3s]
*** SHOW DOWN ***
Otter: shows [Ah Ad] (a pair of Aces)
Heron: shows [8s Td] (a straight, Seven to Jack)
*** SUMMARY ***
Board [2c 7d 9h Js 3s]
Seat 1: Otter showed [Ah Ad] and lost with a pair of Aces
Seat 2: Heron showed [8s Td] and won ($400) with a straight, Seven to Jack

PokerStars Hand #2: Omaha Pot Limit ($1/$2 USD) - 2020/01/01 12:01:00 ET
Table 'Lake' 6-max Seat #2 is the button
Seat 1: Otter ($200 in chips)
Seat 2: Heron ($200 in chips)
*** HOLE CARDS ***
*** FIRST FLOP *** [2h 7h 9h]
*** FIRST TURN *** [2h 7h 9h] [Jh]
*** FIRST RIVER *** [2h 7h 9h Jh] [3s]
*** SECOND FLOP *** [Ac Ad 8c]
*** SECOND TURN *** [Ac Ad 8c] [9d]
*** SECOND RIVER *** [Ac Ad 8c 9d] [Js]
*** FIRST SHOW DOWN ***
Otter: shows [Ah Kc Qd 4s] (high card Ace)
Heron: shows [2c 2d 5s 6c] (three of a kind, Deuces)
*** SECOND SHOW DOWN ***
Otter: shows [Ah Kc Qd 4s] (three of a kind, Aces)
Heron: shows [2c 2d 5s 6c] (two pair, Aces and Deuces)
*** SUMMARY ***
Hand was run twice
FIRST Board [2h 7h 9h Jh 3s]
SECOND Board [Ac Ad 8c 9d Js]
Seat 1: Otter showed [Ah Kc Qd 4s] and lost with high card Ace, and won ($200)
Seat 2: Heron showed [2c 2d 5s 6c] and won ($200) with three of a kind, Deuces, and lost
"""


@cache
def slow_file():
    """Enough plain hands to be partly stored at once, and then many seconds of spoken ones."""
    names = [Card(rank, suit).name for rank in Rank for suit in Suit]
    spoken = "\n".join(map(", ".join, islice(combinations(names, 5), 300_000)))
    return PAIR * 150_000 + spoken.encode()


def workbook(*rows):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def words_on(response):
    """The page's text, with single spaces."""
    return " ".join(html.unescape(strip_tags(response.text.replace("><", "> <"))).split())


def lines_on(response):
    return [int(line) for line in re.findall(r'id="line-(\d+)"', response.text)]


def cards_on(response, style=""):
    tags = re.findall(r'<[^>]* data-card="[^>]*>', response.text)
    return " ".join(re.search(r'data-card="(..)"', tag)[1] for tag in tags if style in tag)


def text_in_the_box(response):
    return html.unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", response.text, re.S)[1])

"""Each peer as fast as we could make it: ``python -m benchmarks.poker_peers KIND PEER FILE``.

They check nothing and expect clean lines. Loops are ``map`` where they can be, and run in C.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import chain
from operator import gt, lt, sub

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
IDS = {card: number for number, card in enumerate(CARDS)}
# How many of the 7,462 ranks each name has, best first.
RANKS = {
    **{"Royal Flush": 1, "Straight flush": 9, "Four of a kind": 156, "Full house": 156},
    **{"Flush": 1277, "Straight": 10, "Three of a kind": 858, "Two pair": 858},
    **{"One pair": 2860, "High card": 1277},
}
ENDINGS = ["", *(f" => {name}\n" for name, count in RANKS.items() for _ in range(count))]

Namer = Callable[[list[str]], Iterator[str]]


def phevaluator() -> Namer:
    from phevaluator._pheval import evaluate_5cards

    def name(words: list[str]) -> Iterator[str]:
        cards = map(IDS.__getitem__, words)
        return map(ENDINGS.__getitem__, map(evaluate_5cards, cards, cards, cards, cards, cards))

    return name


def pkrbot() -> Namer:
    from pkrbot import Card, evaluate, handtype

    objects = {card: Card(card.capitalize()) for card in CARDS}
    royal = evaluate([objects[f"{rank}S"] for rank in "TJQKA"])
    ours = {"Quads": "Four of a kind", "Trips": "Three of a kind", "Pair": "One pair"}

    class Endings(dict[int, str]):
        def __missing__(self, value: int) -> str:
            name = ours.get(handtype(value), handtype(value).capitalize())
            self[value] = f" => {'Royal Flush' if value == royal else name}\n"
            return self[value]

    endings = Endings()

    def name(words: list[str]) -> Iterator[str]:
        hands = zip(*[map(objects.__getitem__, words)] * 5, strict=True)
        return map(endings.__getitem__, map(evaluate, map(list, hands)))

    return name


def treys() -> Namer:
    from treys import Card, Evaluator

    numbers = {card: Card.new(card.capitalize()) for card in CARDS}
    five = Evaluator()._five

    def name(words: list[str]) -> Iterator[str]:
        hands = zip(*[map(numbers.__getitem__, words)] * 5, strict=True)
        return map(ENDINGS.__getitem__, map(five, hands))

    return name


def heads_up(evaluate_line: Callable[[list[str]], tuple[Iterator[int], Iterator[int]]]) -> Namer:
    """Lower ranks win, and each different ending is written once."""

    class Endings(dict[tuple[int, int], str]):
        def __missing__(self, key: tuple[int, int]) -> str:
            order, rank = key
            who = ("Tie", "Player 2 wins", "Player 1 wins")[order]
            self[key] = ENDINGS[rank].replace("=> ", f"=> {who}: ")
            return self[key]

    endings = Endings()

    def name(words: list[str]) -> Iterator[str]:
        first, second = map(list, evaluate_line(words))
        order = map(sub, map(gt, first, second), map(lt, first, second))
        return map(endings.__getitem__, zip(order, map(min, first, second), strict=True))

    return name


def phevaluator_showdown() -> Namer:
    from phevaluator._pheval import evaluate_5cards

    def evaluate_line(words: list[str]) -> tuple[Iterator[int], Iterator[int]]:
        cards = _columns(words, width=10)
        return map(evaluate_5cards, *cards[:5]), map(evaluate_5cards, *cards[5:])

    return heads_up(evaluate_line)


def phevaluator_holdem() -> Namer:
    from phevaluator._pheval import evaluate_7cards

    def evaluate_line(words: list[str]) -> tuple[Iterator[int], Iterator[int]]:
        cards = _columns(words, width=11)
        board = cards[:5]
        return map(evaluate_7cards, *board, *cards[5:7]), map(evaluate_7cards, *board, *cards[7:])

    return heads_up(evaluate_line)


def _columns(words: list[str], width: int) -> list[list[int]]:
    """The ids of each line's first card, of its second, and so on."""
    return [list(map(IDS.__getitem__, words[n::width])) for n in range(width) if words[n] != "|"]


PEERS = {
    "five": {"phevaluator": phevaluator, "pkrbot": pkrbot, "treys": treys},
    "showdown": {"phevaluator": phevaluator_showdown},
    "holdem": {"phevaluator": phevaluator_holdem},
}


def main(kind: str, peer: str, path: str) -> None:
    name = PEERS[kind][peer]()
    with open(path, encoding="ascii") as file:  # noqa: PTH123 (importing pathlib takes time)
        while text := file.read(32_768) + file.readline():
            lines = text.splitlines()
            if kind == "showdown":  # Ten cards in a row print as two hands.
                lines = [f"{line[:14]} |{line[14:]}" for line in lines]
            rows = zip(lines, name(text.split()), strict=True)
            sys.stdout.write("".join(chain.from_iterable(rows)))


if __name__ == "__main__":
    main(*sys.argv[1:])

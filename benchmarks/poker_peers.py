"""Each peer as fast as we could make it: ``python -m benchmarks.poker_peers PEER FILE``.

They check nothing and expect clean lines. Every loop is a ``map``, so it runs in C.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import chain

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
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

    ids = {card: number for number, card in enumerate(CARDS)}

    def name(words: list[str]) -> Iterator[str]:
        cards = map(ids.__getitem__, words)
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


PEERS = {"phevaluator": phevaluator, "pkrbot": pkrbot, "treys": treys}


def main(peer: str, path: str) -> None:
    name = PEERS[peer]()
    with open(path, encoding="ascii") as file:  # noqa: PTH123 (importing pathlib takes time)
        while text := file.read(32_768) + file.readline():
            rows = zip(text.splitlines(), name(text.split()), strict=True)
            sys.stdout.write("".join(chain.from_iterable(rows)))


if __name__ == "__main__":
    main(*sys.argv[1:])

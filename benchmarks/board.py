"""Time the board beside pymunk, count jumps, and play the computer's levels against each other.

    pip install pymunk
    python -m benchmarks.board

Times are the process's CPU time. Every shot and game is seeded.
"""

import argparse
import math
import platform
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from statistics import median, quantiles

import pymunk

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from carrom import board
from carrom.board import Arrangement, Level, Shot, measures
from carrom.board.baseline import is_free
from carrom.board.shot import angle_of, striker_point
from carrom.board.simulation import Simulation
from carrom.rules import Match, Outcome, Setup

STEP = 0.001
STEPS_BETWEEN_LOOKS = 20
STRIKER = (measures.STRIKER_RADIUS, measures.STRIKER_MASS)
COIN = (measures.COIN_RADIUS, measures.COIN_MASS)
SENSOR = 10
PACK = Arrangement.start(9, 1)

Case = tuple[Arrangement, Shot]


class PymunkBoard:
    """The same board in pymunk, with friction and pockets left to its C code, and no jumps."""

    def __init__(self, arrangement: Arrangement, shot: Shot) -> None:
        self.space = pymunk.Space()
        self.radii: dict[pymunk.Body, float] = {}
        self._add_frame()
        self._add_disc(*STRIKER, striker_point(shot.position, 1), shot.velocity(1))
        for coin in arrangement.coins:
            self._add_disc(*COIN, coin.point, 0j)

    def _add_frame(self) -> None:
        thickness = 100
        edge = measures.HALF_SIDE + thickness
        corners = [(-edge, -edge), (edge, -edge), (edge, edge), (-edge, edge)]
        for side in range(4):
            wall = pymunk.Segment(
                self.space.static_body, corners[side - 1], corners[side], thickness
            )
            # pymunk multiplies the two shapes' elasticities.
            wall.elasticity = measures.FRAME_RESTITUTION / math.sqrt(measures.DISC_RESTITUTION)
            self.space.add(wall)
        # A disc touches a sensor of this size just when its centre is over the pocket.
        for kind, (radius, _) in enumerate((STRIKER, COIN), start=1):
            for centre in measures.POCKET_CENTRES:
                hole = pymunk.Circle(
                    self.space.static_body, measures.POCKET_RADIUS - radius, centre
                )
                hole.sensor, hole.collision_type = True, SENSOR + kind
                self.space.add(hole)
            self.space.on_collision(kind, SENSOR + kind, begin=self._drop)

    def _add_disc(self, radius: float, mass: float, point: complex, velocity: complex) -> None:
        body = pymunk.Body(mass, math.inf)
        body.position, body.velocity = (point.real, point.imag), (velocity.real, velocity.imag)
        disc = pymunk.Circle(body, radius)
        disc.elasticity = math.sqrt(measures.DISC_RESTITUTION)
        disc.collision_type = 2 if self.radii else 1
        friction = pymunk.PivotJoint(self.space.static_body, body, (0, 0), (0, 0))
        friction.max_bias, friction.max_force = 0, mass * measures.DECELERATION
        self.space.add(body, disc, friction)
        self.radii[body] = radius

    def _drop(self, arbiter: pymunk.Arbiter, space: pymunk.Space, _: object) -> None:
        del self.radii[arbiter.bodies[0]]
        space.remove(arbiter.shapes[0])

    def steps(self, at_a_time: int) -> Iterator[dict[pymunk.Body, float]]:
        while any(body.velocity.length > 1 for body in self.radii):
            for _ in range(at_a_time):
                self.space.step(STEP)
            yield self.radii


def run_pymunk(arrangement: Arrangement, shot: Shot) -> None:
    for _ in PymunkBoard(arrangement, shot).steps(STEPS_BETWEEN_LOOKS):
        pass


def run_ours(arrangement: Arrangement, shot: Shot) -> None:
    board.shoot(arrangement, 1, shot)


def pymunk_frames(arrangement: Arrangement, shot: Shot) -> Iterator[list[tuple[complex, float]]]:
    for radii in PymunkBoard(arrangement, shot).steps(1):
        yield [(complex(*body.position), radius) for body, radius in radii.items()]


def our_frames(arrangement: Arrangement, shot: Shot) -> Iterator[list[tuple[complex, float]]]:
    motion = Simulation(arrangement, 1, shot).motion()
    for step in range(math.ceil(motion.duration / STEP)):
        points = {coin.id: coin.point for coin in arrangement.coins} | motion.points_at(step * STEP)
        gone = {exit.disc for exit in motion.exits if exit.time <= step * STEP}
        yield [(at, (COIN if id else STRIKER)[0]) for id, at in points.items() if id not in gone]


def worst_overlap(frames: Iterator[list[tuple[complex, float]]]) -> float:
    pairs = (pair for frame in frames for pair in combinations(frame, 2))
    return max(0, max((r + s - abs(p - q) for (p, r), (q, s) in pairs), default=0))


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    action(*arguments)
    return 1000 * (time.process_time() - start)


def random_shot(arrangement: Arrangement, player: int, rng: random.Random) -> Shot:
    while not is_free(arrangement, player, position := rng.uniform(-1, 1)):
        pass
    return Shot(position, rng.uniform(-80, 80), rng.uniform(0, 100))


def full_power_at(target: complex, arrangement: Arrangement, rng: random.Random) -> Case:
    position = random_shot(arrangement, 1, rng).position
    return arrangement, Shot(position, angle_of(target - striker_point(position, 1), 1), 100)


def make_cases(count: int, rng: random.Random) -> dict[str, list[Case]]:
    breaks = [full_power_at(rng.uniform(-40, 40), PACK, rng) for _ in range(count)]
    opened = [board.shoot(arrangement, 1, shot).arrangement for arrangement, shot in breaks]
    return {
        "break": breaks,
        "random shot": [(arrangement, random_shot(arrangement, 1, rng)) for arrangement in opened],
        "square full-power hit": [
            full_power_at(rng.choice(arrangement.coins).point, arrangement, rng)
            for arrangement in opened
        ],
    }


def shot_rows(cases: dict[str, list[Case]]) -> Iterator[str]:
    yield "Shot | Ours | pymunk | Ratio | Our overlap | pymunk's overlap | Loses a coin"
    for name, shots in cases.items():
        # The two take turns, so that a busy moment on the machine slows both.
        times = [(milliseconds(run_ours, *c), milliseconds(run_pymunk, *c)) for c in shots[:200]]
        ours, theirs = (median(column) for column in zip(*times, strict=True))
        overlaps = " | ".join(
            f"{max(worst_overlap(frames(*case)) for case in shots[:20]):.3f} mm"
            for frames in (our_frames, pymunk_frames)
        )
        lost = sum(board.shoot(at, 1, shot).outcome is Outcome.DEFUNCT_COIN for at, shot in shots)
        yield (
            f"{name} | {ours:.2f} ms | {theirs:.2f} ms | {theirs / ours:.1f}× | {overlaps} | "
            f"{lost / len(shots):.1%} of {len(shots)}"
        )


def play(
    setup: Setup, levels: tuple[Level, Level | None], rng: random.Random
) -> tuple[int | None, list[tuple[float, bool]]]:
    """The winner, and for each of player 1's turns how long it thought and if it pocketed."""
    match, arrangement, turns = Match.start(setup), Arrangement.start(setup.black, setup.red), []
    while not match.is_over:
        level, start = levels[match.to_play - 1], time.process_time()
        shot = (
            board.choose_shot(arrangement, match, level, rng)
            if level
            else random_shot(arrangement, 2, rng)
        )
        thought = 1000 * (time.process_time() - start)
        result = board.shoot(arrangement, match.to_play, shot)
        if match.to_play == 1:
            turns.append((thought, result.outcome.pockets_a_coin))
        match, arrangement = match.play(result.outcome, red=result.red).after, result.arrangement
    return match.winner, turns


def level_rows(games: int, rng: random.Random) -> Iterator[str]:
    yield "Match | Coins | Won-lost-drawn | Won, of decided | Drawn | Pockets | Median reply | 99th"
    pairs = [(Level.EASY, None), (Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM)]
    series = [(pair, 10, games) for pair in pairs] + [(pairs[-1], board.MAX_COINS, games // 10)]
    for (level, below), coins, count in series:
        setups = [Setup(coins - 1, 1, first=1 + game % 2) for game in range(count)]
        results = [play(setup, (level, below), rng) for setup in setups]
        winners = Counter(winner for winner, _ in results)
        won, lost, drawn = winners[1], winners[2], winners[None]
        times, pocketed = zip(*(turn for _, turns in results for turn in turns), strict=True)
        yield (
            f"{level.label} v {below.label if below else 'random shots'} | {coins} | "
            f"{won}-{lost}-{drawn} | {won / (won + lost):.0%} | {drawn / count:.0%} | "
            f"{sum(pocketed) / len(pocketed):.0%} | {median(times):.0f} ms | "
            f"{quantiles(times, n=100, method='inclusive')[-1]:.0f} ms"
        )


def print_table(rows: Iterator[str]) -> None:
    heading = next(rows)
    print(f"\n| {heading} |\n{'|---' * (heading.count('|') + 1)}|")
    for row in rows:
        print(f"| {row} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the carrom board and the computer.")
    parser.add_argument("--shots", type=int, default=2000, help="of each kind")
    parser.add_argument("--games", type=int, default=200, help="for each pair of levels")
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, pymunk {pymunk.version} at {1 / STEP:.0f} Hz")
    print_table(shot_rows(make_cases(options.shots, random.Random(1))))
    print_table(level_rows(options.games, random.Random(2)))


if __name__ == "__main__":
    main()

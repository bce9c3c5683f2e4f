"""Time the board beside pymunk, and count the coins that jump.

    pip install pymunk
    python -m benchmarks.board

Times are the process's CPU time. Every shot is seeded.
"""

import argparse
import math
import platform
import random
import time
from collections.abc import Callable, Iterator
from itertools import combinations
from statistics import median

import pymunk

from benchmarks.computer import print_table, random_shot
from carrom import board
from carrom.board import Arrangement, Shot, measures
from carrom.board.shot import angle_of, striker_point
from carrom.board.simulation import Simulation
from carrom.rules import Match, Outcome

STEP = 0.001
STEPS_BETWEEN_LOOKS = 20
STRIKER = (measures.STRIKER_RADIUS, measures.STRIKER_MASS)
COIN = (measures.COIN_RADIUS, measures.COIN_MASS)
SENSOR = 10
MATCH = Match.start()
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
    board.shoot(arrangement, MATCH, shot)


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


def full_power_at(target: complex, arrangement: Arrangement, rng: random.Random) -> Case:
    position = random_shot(arrangement, 1, rng).position
    return arrangement, Shot(position, angle_of(target - striker_point(position, 1), 1), 100)


def make_cases(count: int, rng: random.Random) -> dict[str, list[Case]]:
    breaks = [full_power_at(rng.uniform(-40, 40), PACK, rng) for _ in range(count)]
    opened = [board.shoot(arrangement, MATCH, shot).arrangement for arrangement, shot in breaks]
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
        turns = (board.shoot(at, MATCH, shot).turn for at, shot in shots)
        lost = sum(turn.outcome is Outcome.DEFUNCT_COIN for turn in turns)
        yield (
            f"{name} | {ours:.2f} ms | {theirs:.2f} ms | {theirs / ours:.1f}× | {overlaps} | "
            f"{lost / len(shots):.1%} of {len(shots)}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the carrom board.")
    parser.add_argument("--shots", type=int, default=2000, help="of each kind")
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, pymunk {pymunk.version} at {1 / STEP:.0f} Hz")
    print_table(shot_rows(make_cases(options.shots, random.Random(1))))


if __name__ == "__main__":
    main()

import json
import math
from itertools import pairwise

import pytest

from carrom.board import Arrangement, ExitKind, Motion, Shot, measures, simulation
from carrom.board.simulation import Simulation
from carrom.board.spots import POCKETS
from carrom.rules import Outcome
from tests.carrom.board.positions import least_gap, match_of, random_turns, strike

# In millimetres: room for the error of the arithmetic, and no more.
TOLERANCE = 1e-5


@pytest.fixture(scope="module")
def turns():
    packs = [(9, 1)] * 12 + [(2, 3), (0, 4), (5, 0), (34, 3)]
    return [turn for seed, pack in enumerate(packs) for turn in random_turns(seed, *pack, count=8)]


@pytest.fixture(scope="module")
def motions(turns):
    """Each turn's arrangement, and its motion before rounding."""
    return [(turn[0], Simulation(*turn).motion()) for turn in turns]


@pytest.fixture(scope="module")
def results(turns):
    return [(turn[0], strike(*turn)) for turn in turns]


@pytest.fixture(scope="module")
def snapshots(motions):
    """The discs on the board at events, and every 25 ms."""
    return [
        on_board(arrangement, motion, time)
        for arrangement, motion in motions
        for time in {keyframe.time for keyframe in motion.keyframes[:80]}
        | {tick / 40 for tick in range(math.ceil(motion.duration * 40))}
    ]


def on_board(arrangement, motion, time):
    points = {coin.id: coin.point for coin in arrangement.coins} | motion.points_at(time)
    gone = {exit.disc for exit in motion.exits if exit.time <= time}
    return {id: point for id, point in points.items() if id not in gone}


def runs(motion):
    """Each pair of one disc's successive keyframes."""
    for disc in motion.paths():
        yield from pairwise(keyframe for keyframe in motion.keyframes if keyframe.disc == disc)


def energy(keyframe, time):
    mass = measures.COIN_MASS if keyframe.disc else measures.STRIKER_MASS
    speed = math.hypot(keyframe.vx, keyframe.vy) - measures.DECELERATION * (time - keyframe.time)
    return mass * max(speed, 0) ** 2 / 2


def test_the_sample_has_every_outcome(results):
    assert {result.turn.outcome for _, result in results} == set(Outcome) - {Outcome.FORFEIT}


def test_no_discs_overlap_while_they_move(snapshots):
    assert min(map(least_gap, snapshots)) > -TOLERANCE


def test_no_disc_enters_the_frame_or_crosses_a_pocket(snapshots):
    for id, point in {disc for snapshot in snapshots for disc in snapshot.items()}:
        radius = measures.COIN_RADIUS if id else measures.STRIKER_RADIUS
        assert max(abs(point.real), abs(point.imag)) + radius < measures.HALF_SIDE + TOLERANCE
        assert min(abs(point - pocket) for pocket in POCKETS) > measures.POCKET_RADIUS - TOLERANCE


def test_a_disc_leaves_only_at_a_pocket_or_fast_at_the_frame(motions):
    for _, motion in motions:
        last_runs = {start.disc: start for start, _ in runs(motion)}
        for disc, time, kind in motion.exits:
            point = motion.points_at(time)[disc]
            if kind is ExitKind.POCKET:
                nearest = min(abs(point - pocket) for pocket in POCKETS)
                assert nearest == pytest.approx(measures.POCKET_RADIUS)
            else:
                run = last_runs[disc]
                place, speed = max((abs(point.real), abs(run.vx)), (abs(point.imag), abs(run.vy)))
                assert place == pytest.approx(measures.HALF_SIDE - measures.COIN_RADIUS)
                assert speed > measures.JUMP_SPEED


def test_energy_never_rises(motions):
    for _, motion in motions:
        latest = {0: motion.keyframes[0]}
        for time in sorted({keyframe.time for keyframe in motion.keyframes}):
            before = sum(energy(keyframe, time) for keyframe in latest.values())
            latest |= {frame.disc: frame for frame in motion.keyframes if frame.time == time}
            after = sum(energy(keyframe, time) for keyframe in latest.values())
            assert after <= before * (1 + 1e-12) + 1e-6


def test_every_coin_is_accounted_for_as_the_scoring_expects(results):
    for before, result in results:
        left, scored = match_of(result.arrangement), result.turn.after
        assert (left.black, left.red) == (scored.black, scored.red)
        kept, had = (
            {(c.id, c.colour) for c in arrangement.coins}
            for arrangement in (result.arrangement, before)
        )
        assert kept <= had
        left = {exit.disc for exit in result.motion.exits} - {0}
        assert {id for id, _ in had - kept} == left - set(result.returned)


def test_the_same_shot_gives_the_same_result(turns, results):
    assert [strike(*turn) for turn in turns] == [result for _, result in results]


def test_stored_arrangements_have_no_overlap_and_load_unchanged(results):
    for _, result in results:
        assert least_gap({coin.id: coin.point for coin in result.arrangement.coins}) >= 0
        assert (
            Arrangement.from_json(json.loads(json.dumps(result.arrangement.to_json())))
            == result.arrangement
        )


def test_stored_motions_load_unchanged(results):
    for _, result in results:
        assert Motion.from_json(json.loads(json.dumps(result.motion.to_json()))) == result.motion


def test_stored_keyframes_join_up_and_end_at_rest(results):
    for _, result in results:
        motion = result.motion
        times = [keyframe.time for keyframe in motion.keyframes]
        assert times == sorted(times)
        assert motion.keyframes[0][:2] == (0, 0)
        for start, end in runs(motion):
            assert abs(start.point_at(end.time, motion.deceleration) - complex(end.x, end.y)) < 0.2
        last = {keyframe.disc: keyframe for keyframe in motion.keyframes}
        assert {(keyframe.vx, keyframe.vy) for keyframe in last.values()} == {(0, 0)}


def test_paths_lead_from_the_old_arrangement_to_the_new(results):
    for before, result in results:
        starts, paths = {coin.id: coin.point for coin in before.coins}, result.motion.paths()
        for coin in result.arrangement.coins:
            path = [complex(*corner) for corner in paths.get(coin.id, [])] or [starts[coin.id]]
            assert path[0] == starts[coin.id]
            assert coin.id in result.returned or abs(path[-1] - coin.point) < 0.05


def test_ordinary_shots_are_far_from_the_cap_on_events(turns):
    assert max(Simulation(*turn).events for turn in turns) < simulation.MAX_EVENTS / 5


def test_a_shot_that_reaches_the_cap_ends_with_every_disc_at_rest(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_EVENTS", 12)
    cut_short = Simulation(Arrangement.start(9, 1), 1, Shot(0, 1, 100))
    last = {keyframe.disc: keyframe for keyframe in cut_short.motion().keyframes}
    assert cut_short.events == 12
    assert {(keyframe.vx, keyframe.vy) for keyframe in last.values()} == {(0, 0)}
    assert least_gap({disc.id: disc.point for disc in cut_short.discs}) > -TOLERANCE

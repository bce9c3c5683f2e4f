"""A shot, followed from one event to the next until every disc is at rest."""

from heapq import heappop, heappush
from itertools import count
from math import inf

from carrom.board import measures
from carrom.board.arrangement import STRIKER_ID, Arrangement
from carrom.board.contacts import RunEnd, end_of_run, time_to_hit, time_to_meet
from carrom.board.discs import Disc, collide
from carrom.board.motion import Exit, ExitKind, Keyframe, Motion
from carrom.board.shot import Shot, striker_point

# A cap that makes sure that every shot ends. It is several times what the fullest break needs.
MAX_EVENTS = 3000

# A predicted event: its time, a tie-breaker, a disc and the number of its run, and then what the
# disc meets: another disc and the number of that one's run, or the end of its own run and 0.
Event = tuple[float, int, Disc, int, Disc | RunEnd, int]


class Simulation:
    """Plays a shot out. Afterwards ``discs`` are those still on the board, where they stopped."""

    def __init__(self, arrangement: Arrangement, player: int, shot: Shot) -> None:
        start = striker_point(shot.position, player)
        striker = Disc(STRIKER_ID, measures.STRIKER_RADIUS, measures.STRIKER_MASS, start)
        striker.set_velocity(shot.velocity(player))
        self.discs = [striker] + [
            Disc(coin.id, measures.COIN_RADIUS, measures.COIN_MASS, coin.point)
            for coin in arrangement.coins
        ]
        self.exits: list[Exit] = []
        self.events = 0
        self._now = 0.0
        self._runs: list[tuple[int, float, complex, complex]] = []
        self._event_queue: list[Event] = []
        self._order = count()
        self._begin_runs(striker)
        self._play_out()

    def motion(self) -> Motion:
        keyframes = tuple(
            Keyframe(disc, time, point.real, point.imag, velocity.real, velocity.imag)
            for disc, time, point, velocity in self._runs
        )
        return Motion(measures.DECELERATION, keyframes, tuple(self.exits))

    def _play_out(self) -> None:
        while self._event_queue and self.events < MAX_EVENTS:
            time, _, disc, run, met, met_run = heappop(self._event_queue)
            if disc.run != run or (isinstance(met, Disc) and met.run != met_run):
                continue
            self.events += 1
            self._now = time
            disc.slide_until(time)
            if isinstance(met, Disc):
                met.slide_until(time)
                collide(disc, met)
                self._begin_runs(disc, met)
            else:
                self._end_run(disc, met)
        self._halt()

    def _halt(self) -> None:
        """Stop whatever still slides when the events are used up."""
        for disc in self.discs:
            if disc.run_ends < inf:
                disc.slide_until(self._now)
                disc.speed = 0.0
                self._record(disc)

    def _end_run(self, disc: Disc, ending: RunEnd) -> None:
        if ending is RunEnd.STOP:
            disc.speed = 0.0
            self._begin_runs(disc)
        elif ending is RunEnd.POCKET:
            self._leave(disc, ExitKind.POCKET)
        else:
            self._meet_frame(disc, normal=1 if ending is RunEnd.SIDE_FRAME else 1j)

    def _meet_frame(self, disc: Disc, normal: complex) -> None:
        square_on = (disc.velocity / normal).real
        if abs(square_on) > measures.JUMP_SPEED and disc.id != STRIKER_ID:
            self._leave(disc, ExitKind.JUMP)
        else:
            disc.set_velocity(disc.velocity - normal * square_on * (1 + measures.FRAME_RESTITUTION))
            self._begin_runs(disc)

    def _leave(self, disc: Disc, kind: ExitKind) -> None:
        disc.speed = 0.0
        self._record(disc)
        self.discs.remove(disc)
        self.exits.append(Exit(disc.id, self._now, kind))

    def _record(self, disc: Disc) -> None:
        disc.run += 1
        self._runs.append((disc.id, self._now, disc.point, disc.velocity))

    def _begin_runs(self, *changed: Disc) -> None:
        """Predict events anew for discs whose motion has changed. Other predictions still hold."""
        for disc in changed:
            self._record(disc)
            self._predict_ending(disc)
        for disc in changed:
            self._predict_collisions(disc)

    def _predict_ending(self, disc: Disc) -> None:
        if not disc.speed:
            disc.run_ends = inf
            return
        length, ending = end_of_run(disc)
        disc.run_ends = self._now + disc.time_to_cover(length)
        heappush(self._event_queue, (disc.run_ends, next(self._order), disc, disc.run, ending, 0))

    def _predict_collisions(self, disc: Disc) -> None:
        now = self._now
        for other in self.discs:
            if other is disc:
                continue
            if other.speed and other.time != now:
                other.slide_until(now)
            if not other.speed:
                delay = time_to_hit(disc, other)
            elif not disc.speed:
                delay = time_to_hit(other, disc)
            else:
                delay = time_to_meet(disc, other)
            if delay < inf:
                event = (now + delay, next(self._order), disc, disc.run, other, other.run)
                heappush(self._event_queue, event)

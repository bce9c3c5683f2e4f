"""The record of how the discs moved in a shot, from which a browser can animate it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self

from carrom.board.spots import DECIMALS

# Times are stored to 10 µs, in which the fastest disc covers under a tenth of a millimetre.
TIME_DECIMALS = 5


class ExitKind(StrEnum):
    """How a disc left the board."""

    POCKET = "pocket"
    JUMP = "jump"


class Exit(NamedTuple):
    disc: int
    time: float
    kind: ExitKind

    def rounded(self) -> "Exit":
        return Exit(self.disc, round(self.time, TIME_DECIMALS), self.kind)


class Keyframe(NamedTuple):
    """From here a disc slows evenly along a straight line, until its next keyframe."""

    disc: int
    time: float
    x: float
    y: float
    vx: float
    vy: float

    def rounded(self) -> "Keyframe":
        disc, time, x, y, vx, vy = self
        point = round(x, DECIMALS), round(y, DECIMALS)
        return Keyframe(disc, round(time, TIME_DECIMALS), *point, round(vx, 1), round(vy, 1))

    def point_at(self, time: float, deceleration: float) -> complex:
        point, velocity = complex(self.x, self.y), complex(self.vx, self.vy)
        if not velocity:
            return point
        time_to_stop = abs(velocity) / deceleration
        elapsed = min(time - self.time, time_to_stop)
        return point + velocity * elapsed * (1 - elapsed / (2 * time_to_stop))


@dataclass(frozen=True, slots=True)
class Motion:
    """Keyframes and exits, in time order. A disc that never moved has none."""

    deceleration: float
    keyframes: tuple[Keyframe, ...]
    exits: tuple[Exit, ...]

    @property
    def duration(self) -> float:
        return self.keyframes[-1].time

    def points_at(self, time: float) -> dict[int, complex]:
        """Where each disc that has moved by this time is, or where it left the board."""
        latest = {keyframe.disc: keyframe for keyframe in self.keyframes if keyframe.time <= time}
        return {disc: frame.point_at(time, self.deceleration) for disc, frame in latest.items()}

    def paths(self) -> dict[int, list[tuple[float, float]]]:
        """The corners of the line that each moved disc followed."""
        paths: dict[int, list[tuple[float, float]]] = {}
        for keyframe in self.keyframes:
            paths.setdefault(keyframe.disc, []).append((keyframe.x, keyframe.y))
        return paths

    def rounded(self) -> Self:
        """The same motion without the digits that no screen could show, for storing."""
        keyframes = tuple(keyframe.rounded() for keyframe in self.keyframes)
        return type(self)(self.deceleration, keyframes, tuple(map(Exit.rounded, self.exits)))

    def to_json(self) -> dict[str, Any]:
        return {
            "deceleration": self.deceleration,
            "duration": self.duration,
            "keyframes": [list(keyframe) for keyframe in self.keyframes],
            "exits": [[disc, time, kind.value] for disc, time, kind in self.exits],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            data["deceleration"],
            tuple(Keyframe(*keyframe) for keyframe in data["keyframes"]),
            tuple(Exit(disc, time, ExitKind(kind)) for disc, time, kind in data["exits"]),
        )

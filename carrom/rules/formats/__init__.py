"""The formats of an evening. Each says which games come next, and how the players rank."""

from carrom.rules.formats.format import Forecast, Format, Plan
from carrom.rules.formats.knockout import Knockout
from carrom.rules.formats.round_robin import RoundRobin
from carrom.rules.formats.swiss import Swiss
from carrom.rules.formats.tournament import Tournament

__all__ = ["Forecast", "Format", "Knockout", "Plan", "RoundRobin", "Swiss", "Tournament"]

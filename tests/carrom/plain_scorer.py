"""A second scorer, written from the rules alone. It shares no code with the product."""


def score(entries, black=9, red=1, house_rule=True):  # noqa: C901 (one plain loop, on purpose)
    """Return both scores, the coins left, and 1, 2, "draw" or None."""
    points, misses, fouls = [0, 0], [0, 0], [0, 0]
    for index, entry in enumerate(entries):
        player = index % 2
        gained, pocketed, lost_a_point = 0, False, False
        if entry == 1 and black >= 1:
            gained, pocketed, black = 1, True, black - 1
        elif entry == 2 and black >= 2:
            gained, pocketed, black = 2, True, black - 2
        elif entry == 3 and red >= 1:
            gained, pocketed, red = 3, True, red - 1
        elif entry == 4:
            gained, lost_a_point = -1, True
        elif entry == 5:
            gained, lost_a_point = -2, True
            black, red = (black - 1, red) if black else (0, red - 1)

        if pocketed:
            misses[player] = 0
        elif house_rule or entry not in (4, 5):
            misses[player] += 1
        if misses[player] == 3:
            gained, lost_a_point, misses[player] = gained - 1, True, 0
        fouls[player] += lost_a_point
        if fouls[player] == 3:
            gained, fouls[player] = gained - 1, 0
        points[player] += gained

        for each in (0, 1):
            if points[each] >= 5 and points[each] - points[1 - each] >= 3:
                return tuple(points), (black, red), each + 1
        if black == red == 0:
            return tuple(points), (0, 0), "draw"
    return tuple(points), (black, red), None

"""A second classic referee, written row by row from the rules page, to check the first against.

A state is a dict. Coins, dues, drops and scores are lists, by player from 0. The queen is "up",
"waiting", or the player who covered her.
"""


def play(state, own, other, queen, striker):
    """The next state, or the winner and the points if the board ends."""
    me, you = state["turn"], 1 - state["turn"]
    coins, was = state["coins"], state["queen"]
    three = [3 if score < 22 else 1 for score in state["scores"]]
    for_queen = [3 if score < 22 else 0 for score in state["scores"]]

    def lose(points):
        return you, min(12, points + (1 if striker else 0))

    my_last, your_last = own == coins[me], other == coins[you]
    if my_last and not your_last:
        if was == "up" and not queen:
            return lose(three[you])
        if not striker:
            return me, coins[you] - other + (0 if was == you else for_queen[me])
    if your_last and not my_last:
        return lose(coins[me] - own + (0 if was == me else for_queen[you]))
    if my_last and your_last:
        if striker:
            return lose(1 if was == me else three[you])
        return (me, three[me]) if queen or was in ("waiting", me) else lose(three[you])
    return play_on(state, own, other, queen, striker)


def play_on(state, own, other, queen, striker):
    me, you = state["turn"], 1 - state["turn"]
    coins, dues, dropped = list(state["coins"]), list(state["dues"]), list(state["dropped"])
    now = was = state["queen"]
    if striker:
        again = own > 0 or (queen and coins[me] < 9)
        if queen and dues[me] > 0:
            again = False
        if was == "waiting" and own == 0:
            now = "up"
        dues[me] += 1
    else:
        may_take = dues[me] == 0 and dropped[me]
        rows = [
            (own == 0 and not queen, "up" if was == "waiting" else was, False),
            (own > 0 and not queen, me if was == "waiting" else was, True),
            (dues[me] > 0, "up", False),
            (own == 0, "waiting" if may_take else "up", may_take),
            (own == 1 and coins[me] == 9, "waiting", True),
            (True, me, True),
        ]
        now, again = next(row[1:] for row in rows if row[0])
        coins[me] -= own
    coins[you] -= other
    for player, count in (me, own), (you, other):
        dropped[player] = dropped[player] or count > 0
        while dues[player] and coins[player] < 9:
            dues[player] -= 1
            coins[player] += 1
    turn = me if again else you
    return state | {"turn": turn, "coins": coins, "dues": dues, "dropped": dropped, "queen": now}

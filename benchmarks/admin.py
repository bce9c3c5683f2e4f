"""The admin and the home page, with 100 games and with 100,000.

python -m benchmarks.admin [--games 100000]
"""

import argparse
import statistics
import tempfile
import time
from datetime import date, timedelta

from tests.sites import Site
from tests.visitors import HttpVisitor

FEW = 100
RUNS = 7
MONTH_AGO = date.today() - timedelta(days=30)
PAGES = [
    "/",
    "/admin/",
    "/admin/carrom/game/",
    "/admin/carrom/game/?p=2",
    "/admin/carrom/game/?q=otter",
    "/admin/carrom/game/?q=nobody",
    "/admin/carrom/game/?q=Otter+v+Heron",
    "/admin/carrom/game/?player=otter",
    "/admin/carrom/game/?taken_back=yes",
    "/admin/carrom/game/?taken_back=no",
    f"/admin/carrom/game/?since={MONTH_AGO}",
    "/admin/carrom/game/?club=1",
    "/admin/carrom/game/?club=1&evening=1",
    "/admin/carrom/game/?club=1&member=1",
    "/admin/carrom/game/?state__exact=finished",
    "/admin/carrom/game/?result__exact=draw",
    "/admin/carrom/game/?fouls=many",
    "/admin/carrom/game/?o=-4",
    f"/admin/carrom/game/?played_on__year={date.today().year}",
    "/admin/carrom/game/50/change/",
    "/admin/carrom/game/50/delete/",
    "/admin/carrom/turn/",
    "/admin/carrom/turn/?q=otter",
    "/admin/carrom/turn/?outcome__exact=6",
    "/admin/carrom/turn/?penalty=fouls",
    "/admin/carrom/turn/?taken_back=yes",
    "/admin/carrom/turn/?taken_back=no",
    "/admin/carrom/turn/?player=otter",
    f"/admin/carrom/turn/?since={MONTH_AGO}",
    "/admin/carrom/turn/?club=1",
    "/admin/carrom/turn/500/change/",
    "/admin/carrom/foul/",
    "/admin/carrom/foul/?q=otter",
    "/admin/carrom/foul/?q=nobody",
    "/admin/carrom/foul/?outcome__exact=6",
    "/admin/carrom/foul/?player=otter",
    f"/admin/carrom/foul/?player=otter&since={MONTH_AGO}",
    "/admin/carrom/foul/?club=1&evening=1",
    "/admin/carrom/foul/?club=1&member=1",
    "/admin/carrom/club/",
    "/admin/carrom/player/",
    "/admin/dealer/dealingsession/",
    "/admin/poker/handfile/",
]
SIGN_IN = """
from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.get_or_create(username="a", is_staff=True, is_superuser=True)[0])
print(client.session.session_key)
"""


def milliseconds_for(visitor: HttpVisitor, page: str) -> float:
    start = time.perf_counter()
    if (status := visitor.get(page).status) != 200:
        raise RuntimeError(f"{page} answered {status}")
    return (time.perf_counter() - start) * 1000


def time_pages(site: Site) -> list[float]:
    """Each page's median, in milliseconds over HTTP."""
    visitor = HttpVisitor(site.serve().port)
    visitor.headers["Cookie"] += f"; sessionid={site.python(SIGN_IN)}"
    visitor.new_game()
    return [
        statistics.median(milliseconds_for(visitor, page) for _ in range(RUNS)) for page in PAGES
    ]


def measure(games: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("demo", "--games", games, "--seed", 1, timeout=3600).check_returncode()
        return time_pages(site)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    many = parser.parse_args().games
    print(f"| Page | {FEW} games | {many:,} games |\n|---|---|---|")
    for page, few_ms, many_ms in zip(PAGES, measure(FEW), measure(many), strict=True):
        print(f"| `{page}` | {few_ms:.0f} ms | {many_ms:.0f} ms |")


if __name__ == "__main__":
    main()

from dataclasses import dataclass

from django.urls import URLResolver, get_resolver


@dataclass(frozen=True)
class Route:
    pattern: str
    view: object
    name: str | None

    def __str__(self):
        return self.pattern


def all_routes(resolver=None, prefix="/"):
    """Every route but the admin's, which Django guards."""
    for entry in (resolver or get_resolver()).url_patterns:
        if not isinstance(entry, URLResolver):
            yield Route(prefix + str(entry.pattern), entry.callback, entry.name)
        elif entry.namespace != "admin":
            yield from all_routes(entry, prefix + str(entry.pattern))

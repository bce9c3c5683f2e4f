from tabletop.management.base import PlainCommand


class Command(PlainCommand):
    pass

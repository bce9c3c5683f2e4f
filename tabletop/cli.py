"""The entry point of both ``tabletop`` and ``manage.py``."""

import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module

from tabletop import __version__
from tabletop.refusals import Refusal
from tabletop.terminal import tell

# These need no database, and importing Django would take longer than their work does.
# Each module has HELP, EXAMPLE, add_arguments(parser) and run(options) -> exit status.
PLAIN_COMMANDS = {"poker": "poker.command", "deal": "dealer.command", "carrom": "carrom.command"}

REFUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def main() -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = dispatch(sys.argv)
        sys.stdout.flush()
    except Refusal as refusal:
        tell(str(refusal))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status


def dispatch(argv: list[str]) -> int:
    name = argv[1] if len(argv) > 1 else "help"
    if name in {"--version", "version"}:
        print(f"tabletop {__version__}")
        return 0
    if name in PLAIN_COMMANDS:
        return run_plain_command(name, argv[2:])

    from django.core.management import execute_from_command_line

    execute_from_command_line(argv)
    return 0


def run_plain_command(name: str, arguments: list[str]) -> int:
    command = import_module(PLAIN_COMMANDS[name])
    parser = ArgumentParser(
        prog=f"tabletop {name}",
        description=command.HELP,
        epilog=f"example:\n  {command.EXAMPLE}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    command.add_arguments(parser)
    status: int = command.run(parser.parse_intermixed_args(arguments))
    return status

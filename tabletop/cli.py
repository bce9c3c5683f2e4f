"""The entry point of both ``tabletop`` and ``manage.py``."""

import errno
import io
import os
import signal
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from contextlib import nullcontext
from importlib import import_module

from tabletop import __version__
from tabletop.core.refusals import Refusal
from tabletop.core.terminal import tell

# These need no database, and importing Django would take longer than their work does.
# Each module has HELP, EXAMPLE, add_arguments(parser) and run(options) -> exit status.
PLAIN_COMMANDS = {
    "poker": "poker.command",
    "odds": "poker.command.odds",
    "deal": "dealer.command",
    "carrom": "carrom.command",
}

REFUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class Terminated(BaseException):
    """Raised on SIGTERM, so that a command removes what it has half made, as on Ctrl-C."""


def main() -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    _prepare_streams()
    signal.signal(signal.SIGTERM, _terminate)
    try:
        status = dispatch(sys.argv)
        sys.stdout.flush()
    except Refusal as refusal:
        tell(str(refusal))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except Terminated:
        # Ending by the signal itself tells a service manager that the stop was clean.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
        raise
    except OSError as error:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL):
            return PIPE_CLOSED
        tell(f"{error.filename or 'Input or output failed'}: {error.strerror or error}")
        return REFUSED
    return status


def _terminate(*_: object) -> None:
    raise Terminated


def _prepare_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def dispatch(argv: list[str]) -> int:
    name = argv[1] if len(argv) > 1 else "help"
    if name in {"--version", "version"}:
        print(f"tabletop {__version__}")
        return 0
    if name in PLAIN_COMMANDS:
        return run_plain_command(name, argv[2:])
    run_django_command(name, argv)
    return 0


def run_django_command(name: str, argv: list[str]) -> None:
    from django.core.management import execute_from_command_line

    from tabletop.storage.database import explaining_failures, open_database

    # These two of Django's are often the first to meet a database that is new or set up wrongly.
    guards = {"createsuperuser": open_database, "migrate": explaining_failures}
    # A guard loads the settings, which must wait if a flag may change them or wants only help.
    is_plain = not any(word.startswith(("--settings", "--help", "-h")) for word in argv)
    with guards[name]() if name in guards and is_plain else nullcontext():
        execute_from_command_line(argv)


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

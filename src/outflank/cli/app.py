"""The entry point: finds the commands, runs one, and turns errors into a line and a status."""

import errno
import io
import os
import sys

from outflank.cli.interrupts import INTERRUPTED, quiet_ctrl_c
from outflank.core.discovery import import_modules
from outflank.core.errors import BadInput, OutflankError

FAILURE, BAD_INPUT = 1, 2

_SERVE_OPTIONS = "--port", "--browser", "--no-browser"


def main() -> None:
    """Run the command line and exit."""
    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if len(sys.argv) == 1 or sys.argv[1].startswith(_SERVE_OPTIONS):
        sys.argv.insert(1, "serve")
    status = INTERRUPTED
    with quiet_ctrl_c():
        status = _run()
    sys.exit(status)


def _run() -> int:
    # These imports take most of the start-up, so they too must be open to Ctrl-C.
    from typer import TyperException

    from outflank.cli.common import warn
    from outflank.cli.groups import root

    import_modules("outflank.cli.commands")
    try:
        # Left to read `sys.argv` itself, Typer expands *.wtb on Windows, where no shell does.
        return root(prog_name="outflank", standalone_mode=False) or 0
    except TyperException as error:
        if problem := error.format_message():  # a group with no command has shown its help
            context = getattr(error, "ctx", None)
            warn(problem + (f" (see {context.command_path} --help)" if context else ""))
        return error.exit_code
    except MemoryError:
        warn("there is not enough memory")
        return FAILURE
    except (OutflankError, OSError) as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit's flush fails
        elif isinstance(error, OSError) and error.strerror:
            warn(f"{error.filename}: {error.strerror}" if error.filename else error.strerror)
        else:
            warn(str(error))
        return BAD_INPUT if isinstance(error, BadInput | FileNotFoundError) else FAILURE


def _is_closed_pipe(error: Exception) -> bool:
    """Tell how Windows reports one. Elsewhere it is EPIPE, on which Typer exits by itself."""
    unnamed = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return unnamed and os.name == "nt"

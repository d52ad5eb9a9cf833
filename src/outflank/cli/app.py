"""The entry point: finds the commands, runs one, and turns errors into a line and a status."""

import io
import os
import sys

from outflank.cli.common import warn
from outflank.cli.groups import root
from outflank.core.discovery import import_modules
from outflank.core.errors import BadInput, OutflankError

FAILURE, BAD_INPUT, INTERRUPTED = 1, 2, 130


def main() -> None:
    """Run the command line and exit."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        import_modules("outflank.cli.commands")
        root(sys.argv[1:] or ["serve"], prog_name="outflank")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit flush fails
    except (OutflankError, OSError) as error:
        file = getattr(error, "filename", None)
        warn(f"{file}: {error.strerror}" if file and isinstance(error, OSError) else str(error))
        sys.exit(BAD_INPUT if isinstance(error, BadInput | FileNotFoundError) else FAILURE)

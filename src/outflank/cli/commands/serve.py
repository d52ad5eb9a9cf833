"""`outflank serve`."""

from typing import Annotated

import typer

from outflank.cli.common import open_library
from outflank.cli.groups import root


@root.command()
def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Default: the first free one from 8064. 0 takes any."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Open the page, to play and study in a browser."""
    import threading
    import webbrowser

    from outflank.store import Store
    from outflank.web import server

    store = Store(open_library().path)
    with server.listen(port) as listener:
        address = f"http://{server.HOST}:{listener.getsockname()[1]}/"
        print(f"Outflank is at {address} (Ctrl-C stops it)", flush=True)
        if browser:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve(listener, store)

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
    share: Annotated[
        bool,
        typer.Option("--share", help="Listen on the local network too, for phones and friends."),
    ] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Share on this address only.")
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=SPEC", help="Offer your own bot or an engine as an opponent."),
    ] = None,
) -> None:
    """Open the page, to play and study in a browser."""
    import threading
    import webbrowser

    from outflank.store import Store
    from outflank.web import server
    from outflank.web.sharing import Sharing

    for text in player or ():
        from outflank.web.engines import add_own_player

        add_own_player(text)
    store = Store(open_library().path)
    hosts = server.hosts(host, share=share)
    with server.listen(port, hosts) as listeners:
        port = listeners[0].getsockname()[1]
        sharing = Sharing(server.pages(hosts, port), store.path.parent) if hosts else None
        link = sharing.link() if sharing else ""
        address = f"http://{server.HOST}:{port}/{link}"
        print(f"Outflank is at {address} (Ctrl-C stops it)", flush=True)
        if sharing:
            _print_links([page + link for page in sharing.addresses])
        if browser:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve(listeners, store, sharing)


def _print_links(links: list[str]) -> None:
    import segno
    from rich.console import Console

    console = Console(highlight=False, markup=False, soft_wrap=True)
    console.print(f"On your phone: {' or '.join(links)}")
    rows = [list(row) for row in segno.make_qr(links[0]).matrix_iter()]
    # A character is two modules high. The light ones are drawn, in colours that no theme inverts.
    blocks = "█▀▄ " if console.encoding.startswith("utf") else ""
    for upper, lower in zip(rows[::2], rows[1::2], strict=False) if blocks else ():
        line = "".join(blocks[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        console.print(line, style="#ffffff on #000000")
    console.print(
        "These links open everything, so keep them to yourself; the page invites friends.\n"
        "This is plain HTTP, for a network that you trust."
    )

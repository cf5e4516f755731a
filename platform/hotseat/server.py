"""One daphne process."""

from daphne.server import Server


def run(endpoints: list[str]) -> None:
    """Serve on Twisted endpoint descriptions until a signal stops the process."""
    from hotseat.asgi import application

    Server(application, endpoints=endpoints).run()

"""The wire format of server-sent events."""

MEDIA_TYPE = "text/event-stream"

# Named, and with data, because a browser shows its script neither comments nor empty events.
HEARTBEAT = b"event: heartbeat\ndata: .\n\n"


def snapshot(html: str) -> bytes:
    # Not splitlines(): the format knows only these three endings, which HTML treats alike.
    lines = html.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\ndata: ")
    return f"event: snapshot\ndata: {lines}\n\n".encode(errors="replace")

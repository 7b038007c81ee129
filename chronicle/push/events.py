"""The wire format of server-sent events."""

import re

MEDIA_TYPE = "text/event-stream"

# Named, and with data, because a browser shows its script neither comments nor empty events.
HEARTBEAT = b"event: heartbeat\ndata: .\n\n"


def snapshot(html: str) -> bytes:
    # Not splitlines(): the format knows only these three endings, which HTML treats alike.
    lines = "".join(f"data: {line}\n" for line in re.split(r"\r\n|\r|\n", html))
    return f"event: snapshot\n{lines}\n".encode(errors="replace")

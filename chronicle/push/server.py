"""Uvicorn, set up so that it stops with streams open and its threads hold no connections."""

import asyncio
import socket

import uvicorn

from chronicle.push.executor import ReleasingExecutor
from chronicle.push.hub import hub


class Server(uvicorn.Server):
    def __init__(self) -> None:
        # No access log: invitations and reset links are secrets in the address.
        config = uvicorn.Config(
            "chronicle.asgi:application",
            lifespan="off",
            access_log=False,
            log_config=None,
            # Only from FORWARDED_ALLOW_IPS, which is loopback unless set: a proxy on this machine.
            proxy_headers=True,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ReleasingExecutor())
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Left to the timeout, each stream would be cancelled and logged with a traceback.
        hub.end_all()
        await super().shutdown(sockets)

"""What the routes of one process share."""

import time

from aiohttp import web

from fraylog.domain.commands import SeatCommand
from fraylog.domain.log.scribe import Request
from fraylog.domain.refusal import Refusal
from fraylog.projections.messages import Ack
from fraylog.server.client_socket import ClientSocket
from fraylog.server.live_table import LiveTable
from fraylog.server.metrics import Metrics
from fraylog.server.pacing import Gate
from fraylog.server.settings import Settings
from fraylog.server.store import Store
from fraylog.server.store.errors import Unavailable
from fraylog.server.tables import Tables


class Services:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.limits = limits = settings.limits
        self.store = store
        self.tables = Tables(store, limits)
        self.sockets: set[ClientSocket] = set()
        self.silent_sockets = 0
        self.metrics = Metrics(lambda: len(list(self.tables)), lambda: len(self.sockets))
        waiting = limits.waiting_requests
        self.whole_logs = Gate("audits, exports and imports", limits.whole_log_requests, waiting)
        self.replays = Gate("replays and rosters", limits.replay_requests, waiting)

    async def play(
        self, table: LiveTable, seat: str | None, command_id: str, command: SeatCommand
    ) -> Ack:
        """Who is acting comes from the token, never from the message."""
        if seat is None:
            raise Refusal("forbidden", "A spectator can only watch")
        began = time.perf_counter()
        try:
            ack = await table.command(Request(seat, command_id, command))
        except Unavailable:
            table.sync_soon()  # It may have been written all the same, and others should see it.
            raise
        self.metrics.acknowledged.observe(time.perf_counter() - began)
        return ack


SERVICES = web.AppKey("services", Services)

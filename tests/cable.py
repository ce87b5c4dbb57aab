"""A connection to the database server that can be pulled."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url

from tests.fake_telegram.process import free_port


class Cable:
    def __init__(self, database_url):
        url = make_url(database_url)
        self._target, self._port, self._ends = url.port, free_port(), []
        self.url = url.set(port=self._port).render_as_string(False)

    async def plug(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", self._port)

    def pull(self):
        self._server.close()
        for end in self._ends:
            end.transport.abort()

    async def _join(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        self._ends += [writer, far_writer]
        await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))


async def _copy(reader, writer):
    with suppress(ConnectionError):
        while chunk := await reader.read(65536):
            writer.write(chunk)
    writer.close()

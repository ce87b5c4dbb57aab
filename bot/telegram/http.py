"""aiohttp behind python-telegram-bot, whose own client slows down as connections grow."""

import os
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

# Telegram carries on with a call whose client hung up, so giving up early sends a reply twice.
READ_TIMEOUT = 60.0  # seconds
CONNECT_TIMEOUT = 10.0
CONNECTIONS = 256
_JSON = {"Content-Type": "application/json"}


class AiohttpRequest(BaseRequest):
    def __init__(self, root: str) -> None:
        # Found once: aiohttp's own `trust_env` looks it up in a thread for every request.
        address, proxies = urlsplit(root), getproxies()
        proxy = proxies.get(address.scheme) or proxies.get("all")
        if proxy and "://" not in proxy:
            proxy = f"http://{proxy}"
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_TIMEOUT, sock_read=READ_TIMEOUT),
            proxy=None if proxy_bypass(address.netloc) else proxy,
        )

    @property
    def read_timeout(self) -> float:
        return READ_TIMEOUT

    async def initialize(self) -> None:
        """There is nothing left to do."""

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        data = request_data or RequestData()
        form = aiohttp.FormData(data.json_parameters)
        for name, (filename, content, content_type) in data.multipart_data.items():
            form.add_field(name, content, filename=filename, content_type=content_type)
        return await self.send(url, form)

    async def send(self, url: str, body: bytes | aiohttp.FormData) -> tuple[int, bytes]:
        """Bytes are JSON."""
        headers = _JSON if isinstance(body, bytes) else None
        try:
            async with self._session.post(url, data=body, headers=headers) as response:
                return response.status, await response.read()
        except aiohttp.SocketTimeoutError:
            raise TimedOut from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise NetworkError(_cause(error)) from None


def _cause(error: Exception) -> str:
    """aiohttp's own messages can quote the URL, and with it the token."""
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"The proxy answered {error.status}"
    if not isinstance(error, aiohttp.ClientConnectorError):
        return type(error).__name__
    whom = "the proxy" if isinstance(error, aiohttp.ClientProxyConnectionError) else "the server"
    is_plain = error.errno and not isinstance(
        error, aiohttp.ClientSSLError | aiohttp.ClientConnectorDNSError
    )
    why = os.strerror(error.errno or 0) if is_plain else type(error).__name__
    return f"Cannot connect to {whom} at {error.host}:{error.port}: {why}"

"""Holds many streams open at once: the memory that they take, and the delay to a first token."""

import asyncio
import json
import resource
import statistics
import time

from harness import Client, parser, serve
from load import memory_mb

CHUNK = json.dumps({"choices": [{"delta": {"content": "First"}}]})


async def slow_model(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Says one word, then nothing until its client leaves."""
    await reader.readuntil(b"\r\n\r\n")
    writer.write(
        f"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\ndata: {CHUNK}\n\n".encode()
    )
    await reader.read()
    writer.close()


async def open_stream(client: Client, n: int) -> tuple[float, asyncio.StreamWriter]:
    """The milliseconds to the first token, and the connection, still open."""
    messages = [{"role": "user", "content": f"Tell me story number {n}"}]
    body = json.dumps({"model": "plain", "stream": True, "messages": messages})
    head = f"Host: localhost\r\nAuthorization: Bearer {client.key}\r\nContent-Length: {len(body)}"
    reader, writer = await asyncio.open_connection("127.0.0.1", client.port)
    began = time.perf_counter()
    writer.write(f"POST /v1/chat/completions HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
    await asyncio.wait_for(reader.readuntil(b"First"), 30)
    return (time.perf_counter() - began) * 1e3, writer


async def measure(admin: Client, pid: int, count: int) -> None:
    model = await asyncio.start_server(slow_model, "127.0.0.1", 0)
    direct = Client(model.sockets[0].getsockname()[1])
    admin.call("PUT", "/v1/providers/default", {"base_url": direct.url, "model": "slow"})
    admin.call("PUT", "/v1/themes/plain", {"timeout_seconds": 300})
    streams = [await open_stream(admin, -1)]
    before = memory_mb(pid)
    through_us = [await open_stream(admin, n) for n in range(count)]
    grown = memory_mb(pid) - before
    straight = [await open_stream(direct, n) for n in range(200)]
    ours, theirs = (statistics.median(ms for ms, _ in s[-200:]) for s in (through_us, straight))
    print(f"{count} streams: {grown:.0f} MB more; the first token {ours - theirs:.2f} ms later")
    for _, writer in streams + through_us + straight:
        writer.close()
    await asyncio.sleep(1)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--count", type=int, default=1000)
    arguments = options.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with serve(arguments.turnout) as server:
        asyncio.run(measure(server.tenant(), server.process.pid, arguments.count))


if __name__ == "__main__":
    main()

"""What the peers on Python share: the floor's protocol, and its way to write a file."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import StreamingResponse
from starlette.routing import Route

DATABASE_URL = os.environ["DATABASE_URL"]
MODEL_URL = os.environ["MODEL_URL"]
CONNECTIONS = int(os.environ["CONNECTIONS"])
FOLDER = Path(os.environ["FOLDER"])


async def write_file(path: str, content: str) -> str:
    """Write a file."""
    await asyncio.to_thread(write_durably, Path(path).name, content)
    return "done"


def write_durably(name: str, content: str) -> None:
    with open(FOLDER / name, "wb", buffering=0) as file:
        file.write(content.encode())
        os.fsync(file)
    entries = os.open(FOLDER, os.O_RDONLY)
    os.fsync(entries)
    os.close(entries)


async def serve(turn: Callable[[str, str], AsyncIterator[str]]) -> None:
    """Answer each request with the text of one turn, in a new conversation."""

    async def answer(request: Request) -> StreamingResponse:
        message = (await request.body()).decode()
        return StreamingResponse(turn(message, request.path_params["user"]))

    app = Starlette(routes=[Route("/{user}", answer, methods=["POST"])])
    config = uvicorn.Config(app, log_level="warning", timeout_keep_alive=3600)
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"ready at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    await uvicorn.Server(config).serve([listener])

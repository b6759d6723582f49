from collections.abc import AsyncIterator
from uuid import uuid4

import uvloop
from handler import CONNECTIONS, DATABASE_URL, MODEL_URL, serve, write_file
from langchain.agents import create_agent
from langchain.messages import AIMessageChunk
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool


async def main() -> None:
    # These are the settings that the saver gives a connection of its own.
    settings = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    async with AsyncConnectionPool(
        DATABASE_URL, max_size=CONNECTIONS, kwargs=settings
    ) as pool:
        checkpointer = AsyncPostgresSaver(pool)
        await checkpointer.setup()
        agent = create_agent(
            ChatOpenAI(model="fake", api_key="none", base_url=MODEL_URL),
            tools=[write_file],
            system_prompt="You keep notes.",
            checkpointer=checkpointer,
        )

        async def turn(text: str, _user: str) -> AsyncIterator[str]:
            async for message, _ in agent.astream(
                {"messages": [{"role": "user", "content": text}]},
                {"configurable": {"thread_id": str(uuid4())}},
                stream_mode="messages",
            ):
                if isinstance(message, AIMessageChunk) and (chunk := message.text):
                    yield chunk

        await serve(turn)


uvloop.run(main())

from collections.abc import AsyncIterator

import uvloop
from agentscope.agent import Agent
from agentscope.app.storage import AsyncSQLAlchemyStorage, SessionConfig
from agentscope.credential import OpenAICredential
from agentscope.event import TextBlockDeltaEvent
from agentscope.message import UserMsg
from agentscope.model import OpenAIChatModel
from agentscope.permission import PermissionBehavior, PermissionDecision
from agentscope.tool import FunctionTool, Toolkit
from handler import CONNECTIONS, DATABASE_URL, MODEL_URL, serve, write_file

AGENT = "notes"

model = OpenAIChatModel(OpenAICredential(api_key="none", base_url=MODEL_URL), "fake")
allowed = PermissionDecision(behavior=PermissionBehavior.ALLOW, message="Allowed.")
toolkit = Toolkit(tools=[FunctionTool(write_file, permission=allowed)])
url = "postgresql+asyncpg" + DATABASE_URL.removeprefix("postgres")
storage = AsyncSQLAlchemyStorage(
    url.replace("sslmode=", "ssl="), engine_kwargs={"pool_size": CONNECTIONS}
)


async def turn(text: str, user: str) -> AsyncIterator[str]:
    """Save what AgentScope's own service does: the session, both messages, the state."""
    session = await storage.upsert_session(
        user, AGENT, SessionConfig(workspace_id=user)
    )
    message = UserMsg(user, text)
    await storage.upsert_message(user, session.id, message)
    agent = Agent(AGENT, "You keep notes.", model, toolkit, state=session.state)
    async for event in agent.reply_stream(message):
        if isinstance(event, TextBlockDeltaEvent):
            yield event.delta
    await storage.upsert_message(user, session.id, agent.state.context[-1])
    await storage.update_session_state(user, AGENT, session.id, agent.state)


async def main() -> None:
    async with storage:
        await serve(turn)


uvloop.run(main())

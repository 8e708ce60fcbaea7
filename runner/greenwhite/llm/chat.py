"""What goes to a model, what comes back, and how a call can fail, whoever serves it."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, Protocol, TypedDict

from pydantic import BaseModel, ConfigDict, Field

from greenwhite.errors import GreenwhiteError
from greenwhite.files.loggable import storable as storable


class Message(TypedDict):
    role: Literal["system", "user", "assistant", "tool"]
    content: str | None
    tool_calls: NotRequired[list[dict[str, Any]]]
    tool_call_id: NotRequired[str]
    reasoning_content: NotRequired[str]


class Completion(BaseModel):
    """One reply. Token counts are 0 where the server reports none."""

    model_config = ConfigDict(frozen=True)

    text: str
    reasoning: str | None = None
    finish_reason: str = "stop"
    prompt_tokens: int = 0
    completion_tokens: int = 0
    latency_seconds: float = Field(default=0.0, description="Of the attempt that was answered.")
    attempts: int = 1
    sent: dict[str, Any] = Field(default_factory=dict)
    dropped: list[str] = Field(default_factory=list, description="Asked for, but not sent so.")
    prompt_truncated: bool = False
    cached_tokens: int = Field(default=0, exclude=True)
    server_error: str | None = Field(default=None, description="Why the server gave no text.")
    tool_calls: list[dict[str, Any]] = Field(
        default=[], exclude_if=lambda calls: not calls, description="If functions were offered."
    )
    returns_reasoning: bool = Field(
        default=False,
        exclude_if=lambda returns: not returns,
        description="A server that sends reasoning_content with its calls may demand it back.",
    )

    @property
    def cut_off(self) -> bool:
        """The reply hit the token limit, so any object in it may be only a draft."""
        return self.finish_reason == "length"


class ChatModel(Protocol):
    async def complete(
        self,
        messages: Sequence[Message],
        schema: dict[str, Any] | None = None,
        temperature: float | None = None,
        functions: Sequence[dict[str, Any]] = (),
        trial: int | None = None,
    ) -> Completion:
        """Answer the conversation. `schema` is enforced only where the provider can do so.

        `temperature` replaces the configured one for this call. `functions` may be called.
        Each `trial` gets a seed of its own, where the provider takes one.
        """
        ...


def sendable(messages: Sequence[Message]) -> list[Message]:
    """The messages as any server takes them. Some refuse an empty one, even the model's own."""
    return [{**message, "content": _filled(message)} for message in messages]


def _filled(message: Message) -> str | None:
    if (content := message["content"] or "").strip():
        return storable(content)
    return None if "tool_calls" in message else "(empty)"


class ModelFailure(GreenwhiteError):
    """This episode's own failure, a miss: content_filtered, context_exceeded or refusal."""

    def __init__(self, message: str, status: str = "refusal") -> None:
        super().__init__(message)
        self.status = status


class ProviderUnavailable(GreenwhiteError):
    """No answer, and not through the model's fault. The run goes on but is incomplete."""

    status = "provider_error"


class RequestRejected(ProviderUnavailable):
    """The server is up, and would fail this very request again. Other requests may succeed."""

    status = "request_rejected"


class AgentFailed(ProviderUnavailable):
    """A user's own agent raised an error on this case. Other cases may succeed."""

    status = "agent_error"


class ProviderRefused(GreenwhiteError):
    """Every request would fail alike. The run stops, to be resumed once the cause is gone."""

    status = "provider_refused"

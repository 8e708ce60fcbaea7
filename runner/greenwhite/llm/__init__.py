"""The one model client: settings, the privacy guard, chat completions and reading replies."""

from greenwhite.llm.access import check_access
from greenwhite.llm.chat import (
    ChatModel,
    Completion,
    Message,
    ModelFailure,
    ProviderRefused,
    ProviderUnavailable,
    RequestRejected,
)
from greenwhite.llm.providers import ModelChoice, ModelSettings, open_model, resolve_model
from greenwhite.llm.replies import UnreadableReply, last_object, without_reasoning

__all__ = [
    "ChatModel",
    "Completion",
    "Message",
    "ModelChoice",
    "ModelFailure",
    "ModelSettings",
    "ProviderRefused",
    "ProviderUnavailable",
    "RequestRejected",
    "UnreadableReply",
    "check_access",
    "last_object",
    "open_model",
    "resolve_model",
    "without_reasoning",
]

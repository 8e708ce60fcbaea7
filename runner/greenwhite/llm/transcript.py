"""A conversation's messages. Each function call is answered by a tool message of its own."""

from typing import Any

from greenwhite.llm.chat import Completion, Message
from greenwhite.llm.replies import UnreadableReply, without_reasoning
from greenwhite.protocol import Action, Reply


class Transcript(list[Message]):
    def __init__(self) -> None:
        self.unanswered: list[str] = []

    def tell(self, text: str) -> None:
        """As the result of the next call that has none, or else as the user."""
        if self.unanswered:
            self.append({"role": "tool", "tool_call_id": self.unanswered.pop(0), "content": text})
        else:
            self.append({"role": "user", "content": text})

    def tell_all(self, text: str) -> None:
        for _ in range(len(self.unanswered) or 1):
            self.tell(text)

    def add(self, reply: Completion) -> None:
        message: Message = {"role": "assistant", "content": without_reasoning(reply.text)}
        if calls := reply.tool_calls:
            ids = [call["id"] for call in calls]
            if not all(ids) or len(set(ids)) < len(ids):
                # Mistral's models take nine letters or digits, and nothing else.
                ids = [f"c{len(self):03}{number:05}" for number in range(len(ids))]
            message["tool_calls"] = list(map(_sendable, calls, ids))
            self.unanswered = ids
        if reply.returns_reasoning:
            message["reasoning_content"] = reply.reasoning or ""
        self.append(message)


def requested(reply: Completion) -> list[Reply]:
    """One for each call. What the model said beside them goes with the first."""
    actions = [action for call in reply.tool_calls if (action := _action(call))]
    if len(actions) < len(reply.tool_calls):
        raise UnreadableReply(
            "No call was carried out, since the arguments of one are not a JSON object. Call again."
        )
    if not actions:
        raise UnreadableReply("Your reply called no tool. Act by calling one.")
    first = Reply(action=actions[0], reasoning_summary=without_reasoning(reply.text))
    return [first, *(Reply(action=action) for action in actions[1:])]


def _action(call: dict[str, Any]) -> Action | None:
    name, arguments = call["function"]["name"], call["function"]["arguments"].strip()
    try:
        return Action(tool=name, arguments={} if arguments == "null" else arguments)
    except ValueError:
        return None


def _sendable(call: dict[str, Any], id_: str) -> dict[str, Any]:
    """Servers parse the arguments of earlier calls, and would refuse every later request."""
    action = _action(call)
    emptied = {} if action and action.arguments else {"arguments": "{}"}
    return call | {"id": id_, "function": call["function"] | emptied}

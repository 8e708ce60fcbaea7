"""The marks by which models set their reasoning apart from what they say aloud."""

import re
from typing import NamedTuple

_TAGS = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "<thought>": "</thought>",
    "<reasoning>": "</reasoning>",
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
    "<unused94>": "<unused95>",  # MedGemma
    "<|channel>thought": "<channel|>",
}
# gpt-oss opens each message with a header that names its channel, and perhaps a recipient and a
# format. A server that drops the special tokens leaves "analysisWe need...assistantfinal{...}".
_HEADER = re.compile(
    r"(?:<\|start\|>[\w .=]{0,80}+)?<\|channel\|>"
    r"(?:(?:(?!<\|(?:channel|end)\|>)[^{}]){0,120}?<\|message\|>"
    r"|\s{0,8}+\w{0,20}+(?: ?<\|constrain\|>\w{0,8}+)?)"
    r"|assistant(?:analysis|commentary(?: to=[\w.]{1,80}+)?|final)|\Aanalysis(?=[A-Z{])"
)
_CHANNEL = re.compile(r"(?:\A|assistant|[^\w.])(analysis|final)(?:json)?\b", re.I)
_RECIPIENT = re.compile(r"to=functions\.(\w+)")
_ENDS = ("<|end|>", "<|return|>", "<|call|>")
MARK = re.compile("|".join([*map(re.escape, [*_TAGS, *_TAGS.values(), *_ENDS]), _HEADER.pattern]))


class Passage(NamedTuple):
    """What a mark hides: the text up to `end`, and with `all_before` the text before it too."""

    end: int
    is_reasoning: bool = True
    all_before: bool = False
    called: str | None = None


class Marks:
    """The marks of one reply."""

    def __init__(self, text: str) -> None:
        self._text = text
        finals = (found.start() for found in _HEADER.finditer(text) if _channel(found) == "final")
        self._last_final = max(finals, default=-1)
        self._in_channels = False

    def passage(self, mark: re.Match[str]) -> Passage:
        """Call it for each match of MARK, in order."""
        text, found = self._text, mark[0]
        if found in _TAGS:
            closer = text.find(_TAGS[found], mark.end())
            return Passage(len(text) if closer < 0 else closer + len(_TAGS[found]))
        if found in _TAGS.values():  # the chat template opened the reasoning
            return Passage(mark.end(), all_before=True)
        if found in _ENDS:
            return Passage(mark.end(), is_reasoning=False)
        channel, is_first = _channel(mark), not self._in_channels
        self._in_channels = True
        if channel == "final":
            return Passage(mark.end(), all_before=is_first)
        if channel is None and mark.start() > self._last_final:
            return Passage(mark.end(), is_reasoning=False)  # commentary, with no final word after
        following, recipient = _HEADER.search(text, mark.end()), _RECIPIENT.search(found)
        return Passage(
            following.start() if following else len(text),
            all_before=is_first and channel is None,
            called=recipient[1] if recipient else None,
        )


def _channel(header: re.Match[str]) -> str | None:
    named = _CHANNEL.search(header[0])
    return named[1].lower() if named else None

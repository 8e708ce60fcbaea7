"""What stands in the warehouse's icd_code columns. For a label that is only a code, the code.

Two cases may word one code differently, and a label in words may have none. Its key is its code if
any, a hash of its words, and the codes that the words come near: `J189_3fa1`, or `_9c2e_G9340`.
"""

import hashlib
from collections.abc import Sequence

from greenwhite.terminology import LabelToMask, Terminology


def label_key(code: str | None, words: str | None, near: Sequence[str] = ()) -> str:
    worded = [hashlib.sha256(words.encode()).hexdigest()[:16], *near] if words else []
    return "_".join([code or "", *worded])


def code_of(key: str) -> str:
    return key.partition("_")[0]


def labels_to_mask(
    key: str, title: str, is_scored: bool, terminology: Terminology
) -> list[LabelToMask]:
    """Its words, and every name of its code or of the codes that they come near."""
    code, *worded = key.split("_")
    if not worded:
        return [(code, title, is_scored)]
    codes = filter(None, [code, *worded[1:]])
    return [("", title, True), *((one, terminology.title(one) or "", True) for one in codes)]

"""Any clinical name of any label, written any way, in an otherwise innocent sentence."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenwhite.terminology import MASK, Kind
from greenwhite.terminology.names.clinical_names import SEED_PATH, read_entries

pytestmark = pytest.mark.gate

NAMES = [
    (entry.code, name.text)
    for entry in read_entries(SEED_PATH)
    for name in entry.names
    if name.kind is Kind.SYNONYM and entry.code[0] not in "RVWXYZ" and len(name.text.split()) > 1
]
# What may be left of "in stent restenosis" or "over diuresis".
MASKED = rf"(?i:(?:acute|in|over)\s+)?{MASK}(?i:\s+and\s+{MASK})?"
# Characters whose lower case, folding or encoding has another length would shift a mask.
innocent = st.lists(
    st.sampled_from(["She slept.", "İzmir, Straße.", "ﬁne 🙂.", "Cafe\u0301 at 10:30.\r\n"]),
    max_size=3,
).map(" ".join)


@st.composite
def mentions(draw):
    code, name = draw(st.sampled_from(NAMES))
    case = draw(st.sampled_from([str, str.upper, str.title]))
    return code, case(name).replace(" ", draw(st.sampled_from([" ", "  ", "\n", " \r\n", "\xa0"])))


@settings(max_examples=400)
@given(mentions(), innocent, innocent)
def test_a_name_is_masked_whole_and_nothing_beside_it(mask, mention, before, after):
    code, name = mention
    start, end = f"{before} They spoke of ", f". Then she left. {after}"
    assert re.fullmatch(re.escape(start) + MASKED + re.escape(end), mask(start + name + end, code))


@given(st.lists(mentions(), min_size=2, max_size=4))
def test_every_mention_of_every_label_is_masked(mask, chosen):
    codes, names = zip(*chosen, strict=True)
    masked = mask("".join(f"They spoke of {name}. " for name in names * 2), " ".join(codes))
    assert re.fullmatch(rf"They spoke of {MASKED}\. " * len(names) * 2, masked)


@pytest.mark.parametrize(
    ("code", "name"), [("D6852", "prothrombin G20210A mutation"), ("E8801", "A1AT deficiency")]
)
def test_a_name_with_a_word_shaped_like_a_code_is_masked(mask, code, name):
    assert mask(f"They spoke of {name}.", code) == f"They spoke of {MASK}."


def test_a_name_that_repeats_a_word_is_masked_whole_across_lines(mask):
    repeating = [(code, name) for code, name in NAMES if len({*name.split()}) < len(name.split())]
    left = {mask(name.replace(" ", "\n"), code) for code, name in repeating}
    assert left == {MASK}

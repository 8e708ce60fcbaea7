"""Any actions, under any budgets and prices, against the rules of docs/protocol.md."""

from hypothesis import given, settings
from hypothesis import strategies as st

from greenwhite import Green
from greenwhite.green.tools import Toolbox, ToolRules
from invented import episode

PRICED = list(Toolbox().rules.costs)
# Each action, and the price that it is charged at.
ACTIONS = [
    *(({"tool": tool}, tool) for tool in PRICED if tool.startswith(("ask_", "get_"))),
    ({"tool": "read_note_section", "arguments": {"section": "allergies"}}, "read_note_section"),
    ({"tool": "read_note_section", "arguments": {"section": "discharge_diagnosis"}}, "tool_error"),
    ({"tool": "get_radiology", "arguments": {"page": 9}}, "tool_error"),
    ({"tool": "get_labs"}, "tool_error"),
    ({"tool": "submit_diagnosis", "arguments": {"diagnoses": []}}, "tool_error"),
]
SUBMIT = ({"tool": "submit_diagnosis", "arguments": {"diagnoses": ["AKI"]}}, "submit_diagnosis")

prices = st.fixed_dictionaries(dict.fromkeys(PRICED, st.integers(0, 4)))
plans = st.lists(st.sampled_from(ACTIONS), max_size=10).map(lambda actions: [*actions, SUBMIT])
budgets = st.tuples(st.integers(1, 9), st.integers(1, 16))


def play(plan, costs, budget):
    rules = ToolRules(costs=costs, page_characters=500)
    green = Green(episode(), max_turns=budget[0], max_cost=budget[1], rules=rules)
    seen = [green.reset()]
    for action, _ in plan:
        if not seen[-1].done:
            seen.append(green.step(action))
    return green.result, seen[1:]


def served(seen):
    return [one for one in seen if not (one.done or one.must_submit)]


@settings(max_examples=300)
@given(plans, prices, budgets)
def test_the_longest_prefix_under_both_limits_is_served_and_one_grace_step_follows(
    plan, costs, budget
):
    result, seen = play(plan, costs, budget)
    charges = [costs[price] for _, price in plan[:-1]]
    fits = max(n for n in range(len(plan)) if n < budget[0] and sum(charges[:n]) < budget[1])
    ending = {
        0: ["submitted"],
        1: ["final_answer_required", "submitted"],
    }.get(len(charges) - fits, ["final_answer_required", "budget_exhausted"])

    assert len(served(seen)) == fits
    assert [one.status for one in seen[fits:]] == ending
    assert (result.status, result.turns) == (ending[-1], len(seen))
    is_scored = result.status == "submitted"
    assert result.cost == sum(charges[:fits]) + is_scored * costs["submit_diagnosis"]
    assert result.grace_used == (is_scored and len(ending) == 2)
    assert (result.scores is not None) == is_scored
    assert all(one.data is None for one in seen[fits:])
    assert all(one.labels is None for one in seen if one.status != "submitted")


@given(plans, prices, budgets, prices, budgets)
def test_no_result_tells_white_a_price_or_a_limit(plan, costs, budget, other_costs, other_budget):
    one, other = (
        served(play(plan, costs, budget)[1]),
        served(play(plan, other_costs, other_budget)[1]),
    )
    assert one[: len(other)] == other[: len(one)]

"""Commands, flags and Python names may be added. None may go, or demand more than it did."""

from release import surface


def test_every_command_keeps_its_flags(record):
    assert not surface.broken_promises(record["commands"], surface.commands())


def test_every_python_name_keeps_its_place_and_its_arguments(record):
    assert not surface.broken_promises(record["python"], surface.python_names(record["names"]))


def test_only_a_loss_or_a_new_demand_breaks_a_promise():
    released = ["f", "f takes a", "f requires a", "f takes b"]
    assert not surface.broken_promises(released, ["f", "f takes a", "f takes b", "g requires c"])
    assert surface.broken_promises(released, ["f", "f takes a", "f requires c"]) == [
        "gone: f takes b",
        "new: f requires c",
    ]

"""Ways in for agents whose loop is not ours. Only the one that is used gets imported."""

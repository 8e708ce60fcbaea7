"""Reads orders in clinicians' words, by the rule tables in seeds/orders. It never sees a chart."""

"""Reads a user's own cases into the one table that dbt stages."""

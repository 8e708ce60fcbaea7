"""The workspace, settings and rule tables, and reading and replacing users' files."""

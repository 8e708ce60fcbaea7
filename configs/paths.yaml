# Where `greenwhite build` finds its input. Flags override these; relative paths start at the
# folder you run from.
mimic: data/mimic-iv        # the folder that holds hosp/
notes: data/mimic-iv-notes  # the folder that holds note/
ed: null                    # the folder that holds ed/, if it is not in or beside mimic
names: null                 # your own clinical names: a CSV or an ontology (docs/terminology.md)

# Where the columns of a `--cases` table go, if their headings do not say (docs/own-cases.md).
# For example: {Presenting story: history, Outcome: ignore}
case_columns: null

# A work-up holds what was known this many hours after admission (docs/workup.md).
cutoff_hours: 24

# What DuckDB may hold before it spills to disk. Masking takes some more, beside it.
memory_limit: 4GiB

# An admission whose chart would fail a text gate is set aside. The build fails if more than this
# share of the cohort is (docs/leakage.md).
max_set_aside: 0.02

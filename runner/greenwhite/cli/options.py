"""The flags that commands share, and the commands that the product suggests with them."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

DEFAULT_WORKSPACE = Path("outputs")

WorkspaceDir = Annotated[
    Path, Option("--workspace", metavar="DIR", file_okay=False, help="Where results are kept.")
]
Json = Annotated[bool, Option("--json", help="Print only JSON on standard output.")]

Episodes = Annotated[
    Path | None, Option(metavar="FILE", help="Frozen episodes to use instead of the warehouse.")
]
Limit = Annotated[
    int | None,
    Option(min=1, help="How many cases. Default: 50, or all of a file, list, cohort or split."),
]
Sample = Annotated[
    Literal["evidence", "random"], Option(help="Richest evidence first, or a seeded random order.")
]
Seed = Annotated[int, Option(help="Seed of --sample random.")]
HadmIds = Annotated[
    Path | None, Option(metavar="FILE", help="These cases: a list of ids, or a CSV of them.")
]
LockFile = Annotated[
    Path | None, Option(metavar="FILE", help="The cases, view and budgets of this lock.")
]
Cohort = Annotated[
    Path | None, Option(metavar="FILE", help="Only cases that meet this YAML file's criteria.")
]
Split = Annotated[
    Literal["train", "validation", "test"] | None,
    Option(help="A stable split by patient: 70%, 15% or 15%."),
]
Evidence = Annotated[
    Literal["full", "admission"] | None,
    Option(help="The whole stay (default), or what could be known in the first 24 hours."),
]
MaxTurns = Annotated[int | None, Option(min=1, help="Turn budget. Default: the episode's, or 20.")]
MaxCost = Annotated[int | None, Option(min=1, help="Cost budget. Default: the episode's, or 30.")]

Tag = Annotated[
    str | None, Option(help="Names the run; repeat it to resume. Default: from its settings.")
]
Provider = Annotated[
    str | None,
    Option(help="openai (default), anthropic, azure, vllm, ollama, llama.cpp or embedded."),
]
Model = Annotated[str | None, Option(help="The model's name. Also OPENAI_MODEL.")]
BaseUrl = Annotated[
    str | None, Option(metavar="URL", help="A chat-completions endpoint. Also OPENAI_BASE_URL.")
]
Temperature = Annotated[float | None, Option(min=0, help="Default: the provider's entry, or 0.")]
MaxTokens = Annotated[int | None, Option(min=1, help="Cap on each reply. Default: none.")]
Prompt = Annotated[
    Path | None, Option(metavar="FILE", help="Your own instructions. `init` writes the default.")
]
Tools = Annotated[
    Literal["json", "native"], Option(help="Actions as JSON in the reply, or as function calls.")
]
AllowRemote = Annotated[
    bool, Option("--allow-remote", help="Let restricted data leave this machine.")
]
Concurrency = Annotated[int, Option(min=1, help="Cases at a time.")]
DryRun = Annotated[
    bool, Option("--dry-run", help="Show the episodes and estimated calls; call nothing.")
]

Rounds = Annotated[int | None, Option(min=1, help="Rounds of reflection. Default: 5.")]
Steps = Annotated[int | None, Option(min=1, help="Steps in a round. Default: 4; for react, 20.")]
Evaluators = Annotated[int | None, Option(min=1, help="Size of the panel. Default: 5.")]
MinMean = Annotated[float | None, Option(min=1, max=5, help="Mean score to pass. Default: 4.")]
MinScore = Annotated[float | None, Option(min=1, max=5, help="Lowest score to pass. Default: 3.")]

Judge = Annotated[bool, Option("--judge", help="Have a second model grade the answers too.")]
JudgeProvider = Annotated[str | None, Option(help="Default: White's provider.")]
JudgeModel = Annotated[str | None, Option(help="Default: White's model.")]
JudgeBaseUrl = Annotated[str | None, Option(metavar="URL", help="Default: White's endpoint.")]


def command_line(workspace: Path, *arguments: str | Path) -> str:
    elsewhere = [] if workspace == DEFAULT_WORKSPACE else ["--workspace", workspace]
    return shlex.join(map(str, [_program(), *arguments, *elsewhere]))


def _program() -> str:
    # `make demo` runs it from an environment that the user's shell has not activated.
    called = sys.argv[0]
    return (
        called
        if Path(called).stem == "greenwhite" and not shutil.which("greenwhite")
        else "greenwhite"
    )

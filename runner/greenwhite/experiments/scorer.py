"""The scorer that knows the same clinical names as a workspace's masker."""

from greenwhite.files.workspace import Workspace
from greenwhite.scoring.episode_score import Scorer, load_scorer
from greenwhite.warehouse.settings import names_for_scoring


def scorer_for(workspace: Workspace) -> Scorer:
    return load_scorer(names_for_scoring(workspace))

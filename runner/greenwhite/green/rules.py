"""Tool costs and the size of a page, from configs/tools.yaml."""

from pathlib import Path

from pydantic import Field, NonNegativeInt

from greenwhite.files.settings import Settings, load_config


class Costs(Settings):
    ask_history: NonNegativeInt
    read_note_section: NonNegativeInt
    get_radiology: NonNegativeInt
    get_microbiology: NonNegativeInt
    get_omr: NonNegativeInt
    get_procedures: NonNegativeInt
    submit_diagnosis: NonNegativeInt
    tool_error: NonNegativeInt


class ToolRules(Settings):
    costs: Costs
    page_characters: int = Field(ge=500)

    def cost(self, tool: str) -> int:
        return int(getattr(self.costs, tool))


def load_tool_rules(path: Path | None = None) -> ToolRules:
    return load_config("tools.yaml", ToolRules, path)

"""The kinds of evidence, one to a file. Chart, tools, prices and titles follow from KINDS."""

from greenwhite.evidence.kind import Kind
from greenwhite.evidence.labs import Labs
from greenwhite.evidence.measurements import Measurements
from greenwhite.evidence.microbiology import Microbiology
from greenwhite.evidence.note import History, NoteSection, WorkupHistory, WorkupSection
from greenwhite.evidence.procedures import Procedures
from greenwhite.evidence.radiology import Radiology, WorkupRadiology
from greenwhite.evidence.vitals import Vitals

# The order is that of the prompt and of a stored chart, so the kinds of a task keep theirs.
KINDS: list[type[Kind]] = [
    *(History, WorkupHistory, NoteSection, WorkupSection, Vitals, Labs),
    *(Radiology, WorkupRadiology, Microbiology, Measurements, Procedures),
]

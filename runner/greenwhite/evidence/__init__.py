"""The kinds of evidence, one to a file. Chart, tools, prices and titles follow from KINDS."""

from greenwhite.evidence.kind import Kind
from greenwhite.evidence.measurements import Measurements
from greenwhite.evidence.microbiology import Microbiology
from greenwhite.evidence.note import History, NoteSection
from greenwhite.evidence.procedures import Procedures
from greenwhite.evidence.radiology import Radiology

# The order is that of the prompt and of a stored chart, so a new kind goes last.
KINDS: list[type[Kind]] = [History, NoteSection, Radiology, Microbiology, Measurements, Procedures]

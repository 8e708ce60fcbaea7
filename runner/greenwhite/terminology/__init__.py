"""What diseases are called: one terminology and one normaliser, for masking and for scoring."""

from greenwhite.terminology.masking.maskers import MASK, AdmissionMasker, BlindMasker, LabelMasker
from greenwhite.terminology.masking.targets import LabelToMask
from greenwhite.terminology.names.catalogue import Terminology, load_terminology
from greenwhite.terminology.names.clinical_names import Kind, Name
from greenwhite.terminology.names.codes import dotted, is_code, normalise_code
from greenwhite.terminology.names.words import Role, normalise, role

Label = LabelToMask  # its name in 0.1.0

__all__ = [
    "MASK",
    "AdmissionMasker",
    "BlindMasker",
    "Kind",
    "Label",
    "LabelMasker",
    "LabelToMask",
    "Name",
    "Role",
    "Terminology",
    "dotted",
    "is_code",
    "load_terminology",
    "normalise",
    "normalise_code",
    "role",
]

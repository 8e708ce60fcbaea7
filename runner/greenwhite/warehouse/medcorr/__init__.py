"""MEDIQA-CORR and MEDEC files, read through the warehouse's error-correction marts."""

from greenwhite.warehouse.medcorr.notes import AnswerKey, Note, NoteSet, load_notes

__all__ = ["AnswerKey", "Note", "NoteSet", "load_notes"]

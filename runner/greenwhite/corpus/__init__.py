"""A searchable library of medical passages. LanceDB and torch are imported only when used."""

import os

from greenwhite.corpus.build import BuildReport, build_corpus
from greenwhite.corpus.models import Embedder, load_embedder
from greenwhite.corpus.recipes import SearchSettings, load_search_settings
from greenwhite.corpus.search import Corpus, Hit, open_corpus

# LanceDB reads this when imported, and otherwise warns of routine steps such as a new table.
os.environ.setdefault("LANCEDB_LOG", "error")

__all__ = [
    "BuildReport",
    "Corpus",
    "Embedder",
    "Hit",
    "SearchSettings",
    "build_corpus",
    "load_embedder",
    "load_search_settings",
    "open_corpus",
]

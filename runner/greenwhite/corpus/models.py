"""The embedder and the cross-encoder: the only code here that needs torch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeAlias

from greenwhite.corpus.recipes import NO_EMBEDDER, Recipe, load_corpus_config, model_name
from greenwhite.errors import GreenwhiteError

# Every run imports this module, and few need numpy.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"

_PROBE = "Fever and a productive cough suggest pneumonia."
_BATCH = 8


def unit(vectors: Vectors) -> Vectors:
    import numpy as np

    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


class Embedder:
    """Texts as unit vectors, at the model's full dimension."""

    def __init__(self, name: str, recipe: Recipe) -> None:
        self.name = name
        self._recipe = recipe
        self._lock = Lock()  # Hugging Face's tokenizers cannot be shared between threads
        self._documents = self._queries = _encoder(name, recipe, recipe.document_tokens)
        if recipe.query_model or recipe.query_tokens:
            self._queries = _encoder(recipe.query_model or name, recipe, recipe.query_tokens)

    def embed_documents(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return self.embed_documents([_PROBE])[:0]
        return self._embed(self._documents.encode_document, texts, self._recipe.document_prefix)

    def embed_query(self, text: str) -> Vectors:
        return self._embed(self._queries.encode_query, [text], self._recipe.query_prefix).ravel()

    def _embed(self, encode: Any, texts: Sequence[str], prefix: str | None) -> Vectors:
        import numpy as np

        with self._lock:
            vectors = encode(list(texts), prompt=prefix, batch_size=_BATCH, show_progress_bar=False)
        return unit(np.asarray(vectors, dtype=np.float32))


def signature(embedder: Embedder) -> Vectors:
    """One sentence as a passage and as a query. It shows new weights under an old name."""
    import numpy as np

    return np.stack([embedder.embed_documents([_PROBE])[0], embedder.embed_query(_PROBE)])


def load_embedder(name: str | None = None) -> Embedder:
    config = load_corpus_config()
    name = model_name(name or config.build.embedder)
    if name == NO_EMBEDDER:
        raise GreenwhiteError("This needs an embedder. Name one with --embedder.")
    return Embedder(name, config.recipe(name))


class Reranker:
    def __init__(self, name: str) -> None:
        self._lock = Lock()
        with _loading(name, "--reranker, or do without: --rerank none") as library:
            from torch.nn import Identity

            # Raw logits, because a sigmoid rounds the best passages to a tie at 1.
            self._model = library.CrossEncoder(name, activation_fn=Identity())
        # Any encoder loads, under a head of random weights that would shuffle the hits.
        saved_as = self._model.config.architectures or []
        trained = any(kind.endswith(("SequenceClassification", "CausalLM")) for kind in saved_as)
        if not trained or self._model.num_labels != 1:
            raise GreenwhiteError(f"{name} is not a cross-encoder with one relevance score.")

    def score(self, query: str, passages: Sequence[str]) -> list[float]:
        pairs = [(query, passage) for passage in passages]
        with self._lock:
            scores = self._model.predict(pairs, batch_size=_BATCH, show_progress_bar=False)
        return [float(score) for score in scores]


def _encoder(name: str, recipe: Recipe, tokens: int | None) -> Any:
    with _loading(name, "--embedder") as library:
        if recipe.pooling:
            from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

            words = Transformer(name)
            pool = Pooling(words.get_embedding_dimension(), pooling_mode=recipe.pooling)
            model = library.SentenceTransformer(modules=[words, pool])
        else:
            model = library.SentenceTransformer(name)
    if recipe.precision:
        import torch

        model.to(getattr(torch, recipe.precision))
    if tokens:
        model.max_seq_length = tokens
    return model


@contextmanager
def _loading(name: str, flag: str) -> Iterator[Any]:
    try:
        import sentence_transformers
        from transformers.utils.logging import disable_progress_bar
    except ImportError as error:
        raise GreenwhiteError(
            f"The model {name} needs an extra: pip install 'greenwhite[retrieval]'. Full-text "
            "search needs none: build with --embedder none, or search with --search-mode fulltext."
        ) from error
    disable_progress_bar()
    try:
        yield sentence_transformers
    except Exception as error:  # the hub, its HTTP client and each model have errors of their own
        cause = str(error).strip().partition("\n")[0]
        raise GreenwhiteError(
            f"Cannot load the model {name}: {cause}\n"
            f"Check the name and the network, or give another model or a folder with {flag}."
        ) from error

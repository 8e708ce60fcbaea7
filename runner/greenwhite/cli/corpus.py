"""The corpus commands, build and search, and the search flags that the agents' commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import progress, say, say_json, say_table, warn
from greenwhite.files.workspace import Workspace

_SAMPLE = Path(__file__).resolve().parents[1] / "medcorr" / "sample" / "passages.jsonl"

CorpusDir = Annotated[
    Path | None,
    Option("--corpus", metavar="DIR", file_okay=False, help="Default: the workspace's corpus/."),
]
SearchMode = Annotated[
    Literal["auto", "semantic", "fulltext", "hybrid"] | None,
    Option("--search-mode", "--mode", help="Default: hybrid, or fulltext without an embedder."),
]
Candidates = Annotated[
    int | None, Option("--candidates", min=1, help="Passages found before reranking. Default: 50.")
]
Keep = Annotated[int | None, Option("--keep", min=1, help="Hits of each search. Default: 20.")]
Rerank = Annotated[
    Literal["auto", "cross-encoder", "cosine", "none"] | None,
    Option("--rerank", help="Default: cross-encoder, or none after a fulltext search."),
]
Reranker = Annotated[
    str | None, Option("--reranker", metavar="MODEL", help="The cross-encoder's name or folder.")
]
Source = Annotated[
    str | None, Option("--source", metavar="NAME", help="Search only this source or publisher.")
]
Embedder = Annotated[
    str | None, Option("--embedder", metavar="MODEL", help="Refused unless it is the corpus's own.")
]

app = Typer(
    help="Build and search the library of medical passages that agents consult.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command()
def build(
    sources: Annotated[
        list[str] | None,
        Argument(
            help="JSONL, Parquet, a folder of those or of text, a saved Hugging Face dataset or "
            "a hub name. NAME=PATH names the source."
        ),
    ] = None,
    sample: Annotated[
        bool, Option("--sample", help="Add a few invented passages. Alone, it needs no model.")
    ] = False,
    embedder: Annotated[
        str | None,
        Option(metavar="MODEL", help="A hub name, a folder, or none for full-text search alone."),
    ] = None,
    dimensions: Annotated[
        int | None, Option(min=1, help="Index only this many of a Matryoshka model's dimensions.")
    ] = None,
    titles: Annotated[
        bool | None, Option("--titles/--no-titles", help="Search titles too. Default: yes.")
    ] = None,
    chunk_size: Annotated[int | None, Option(min=1, help="Characters. Default: 1,000.")] = None,
    chunk_overlap: Annotated[int | None, Option(min=0, help="Characters. Default: 200.")] = None,
    remove: Annotated[
        list[str] | None, Option(metavar="NAME", help="Take this source out of the corpus.")
    ] = None,
    corpus: CorpusDir = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Add sources to the corpus, replace those that changed, or resume a build."""
    from greenwhite.corpus import build_corpus
    from greenwhite.corpus.manifest import Manifest
    from greenwhite.corpus.recipes import NO_EMBEDDER

    folder = corpus or Workspace(workspace).corpus
    begun = Manifest.load(folder)
    if sample and not (sources or embedder or (begun and begun.sources)):
        embedder = NO_EMBEDDER
    with progress("Building the corpus") as report:
        built = build_corpus(
            folder,
            (sources or []) + [f"sample={_SAMPLE}"] * sample,
            remove=remove or (),
            progress=report,
            embedder=embedder,
            dimensions=dimensions,
            titles=titles,
            chunk_size=chunk_size,
            chunk_overlap=chunk_overlap,
        )
    for warning in built.warnings:
        warn(warning)
    if as_json:
        return say_json({"path": folder} | built.model_dump())
    say_table(["Source", "Chunks", ""], ([s.name, s.chunks, s.outcome] for s in built.sources))
    how = f"embedded by {built.embedder} at {built.dimensions} dimensions"
    say(f"{folder}: {built.chunks:,} chunks, {how if built.embedder else 'for full text alone'}.")


@app.command()
def search(
    query: Annotated[str, Argument(help="Plain words. There are no operators.")],
    mode: SearchMode = None,
    candidates: Candidates = None,
    keep: Keep = None,
    rerank: Rerank = None,
    reranker: Reranker = None,
    source: Source = None,
    embedder: Embedder = None,
    corpus: CorpusDir = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Show the passages that an agent would get for a query, best first."""
    asked = dict(locals())
    from greenwhite.corpus import SearchSettings, load_search_settings, open_corpus

    settings = load_search_settings(**{name: asked[name] for name in SearchSettings.model_fields})
    hits = open_corpus(corpus or Workspace(workspace).corpus, settings).search(query)
    if as_json:
        return say_json([hit.model_dump() for hit in hits])
    if not hits:
        say("No passage matches.")
    for rank, hit in enumerate(hits, 1):
        say(f"{rank}. {hit.title or hit.doc_id}", style="bold")
        place = f"{hit.source}, document {hit.doc_id}, paragraph {hit.paragraph_id}"
        say(f"{place}, score {hit.score:.3f}", style="dim")
        say(f"{hit.text}\n")

"""`convert`: a benchmark as conversations for instruction tuning, in the chat format of `augment`."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from logicforms.arguments import refuse_outside
from logicforms.corpus.dataset import Dataset
from logicforms.corpus.output import atomic_output, refuse_overwriting
from logicforms.corpus.reading import ReadOptions
from logicforms.corpus.writing import writer_for
from logicforms.errors import InputError
from logicforms.evaluation import inputs
from logicforms.generators.formats import FORMATS, as_original, conversation
from logicforms.paths import StrPath, as_path
from logicforms.records import NOT_ENTAILMENT, Chat, ChatQuestion, ExplainedExample, Pair, Record


def convert(
    data: inputs.Data | Iterable[inputs.Data],
    output: StrPath,
    *,
    limit: int | None = None,
    seed: int = 0,
    reading: ReadOptions | None = None,
) -> dict[str, tuple[int, Dataset]]:
    """Write one file for one input, or a folder of files for several. Rows with faults are left out.

    Returns, for each file written, its number of lines and the data as it was read.
    """
    sources = inputs.sources_of(data)
    refuse_outside(1, limit=limit)
    datasets = [inputs.labelled_dataset(source, reading or ReadOptions(), questions=True) for source in sources]
    paths = [str(output)]
    if len(datasets) > 1:
        paths = [str(as_path(output).joinpath(f"{Path(name).name}.jsonl")) for name in inputs.file_names(datasets)]
        if Path(output).suffix.lower() in (".jsonl", ".gz", ".parquet") or str(output) == "-":
            raise InputError(f"{output}: several inputs need a folder, which gets a file for each")
        if len(set(paths)) < len(paths):
            raise InputError("two inputs have one name; convert them one at a time")
    for path in paths:
        refuse_overwriting(path, (dataset.origin.replace("standard input", "-") for dataset in datasets))
    written = {}
    with ExitStack() as files:
        for path, dataset in zip(paths, datasets, strict=True):
            write_rows = writer_for(path)
            written[path] = write_rows(_chats(dataset, limit, seed), files.enter_context(atomic_output(path))), dataset
    return written


def _chats(dataset: Dataset, limit: int | None, seed: int) -> Iterator[Record]:
    two_way = any(pair.label == NOT_ENTAILMENT for pair in dataset.pairs)
    for item in inputs.sample(dataset.items, limit, seed):
        if isinstance(item, Chat | ChatQuestion):
            yield item
        elif isinstance(item, Pair):
            yield FORMATS["chat"].line(item if isinstance(item, ExplainedExample) else as_original(item), two_way)
        else:
            own = item.id, item.context, item.question, item.options, item.answer, item.rationale
            yield ChatQuestion(*own, messages=conversation(item))

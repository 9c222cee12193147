"""A matrix or graph file as it is being read."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import BinaryIO, TextIO

from linkgraph.errors import InputError, LimitError
from linkgraph.files import decode, encoding_of
from linkgraph.messages import log, option
from linkgraph.options import ReadOptions
from linkgraph.text import listed, shorten

_HEAD_LENGTH = 1 << 16
_MOST_NODES = 50_000_000
# A node takes 100 bytes of memory, and an edge that mentions it takes a byte of the file at least.
_MOST_UNMENTIONED_NODES = 2_000_000


@dataclass
class InputFile:
    """Readers record what they assume in `assumed`, and it is reported in one line."""

    name: str
    stream: BinaryIO
    options: ReadOptions
    assumed: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    """Each says what else the data may mean, and names the flag for that."""
    shape: str | None = None
    """``matrix``, ``edges`` or ``nodes``, if the user or the name has said what its table is."""
    graph_source: str | None = None
    """For a table of nodes: the `name` of the file, with its sheet, that held the graph."""
    keeps_relations_apart: bool = False
    """Whether the caller would read each of several relations, if it were told of them."""
    relations: list[tuple[str, str]] = field(default_factory=list)
    """Those that were chosen, each as an attribute of the edges and its value."""
    own_name: str = field(init=False)
    """`name` before a sheet or a relation was added to it for messages."""

    def __post_init__(self) -> None:
        self.own_name = self.name

    def data(self, most: int = -1) -> bytes:
        self.stream.seek(0)
        return self.stream.read(most)

    def has_suffix(self, *suffixes: str) -> bool:
        return self.own_name.lower().removesuffix(".gz").endswith(suffixes)

    @property
    def is_named_as_list(self) -> bool:
        """As networkx and igraph name theirs, which have spaces, and no titles or quotes."""
        return self.has_suffix(".edgelist", ".ncol")

    @property
    def size(self) -> int:
        return self.stream.seek(0, io.SEEK_END)

    @cached_property
    def encoding(self) -> str:
        if self.options.encoding:
            return self.options.encoding
        encoding = encoding_of(self.stream)
        if not encoding.startswith("utf-8"):
            self.assumed.append(f"encoding {encoding} (see {option('encoding')})")
        return encoding

    @contextmanager
    def opened(self, errors: str = "strict") -> Iterator[TextIO]:
        """The text from its start, with every kind of line end as a line feed."""
        encoding = self.encoding
        text = None
        self.stream.seek(0)
        try:
            text = io.TextIOWrapper(self.stream, encoding, errors)
            yield text
        except (LookupError, UnicodeError):
            decode(self.data(), self.name, encoding)  # This knows the line.
            raise
        finally:
            if text is not None and not text.closed:
                text.detach()

    @cached_property
    def head(self) -> str:
        with self.opened("replace") as text:
            return text.read(_HEAD_LENGTH).lstrip("\ufeff")

    def text(self) -> str:
        with self.opened() as text:
            return text.read().lstrip("\ufeff").rstrip("\x1a")

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines with their numbers and without their ends, read as they are needed."""
        with self.opened() as text:
            for number, line in enumerate(text, 1):
                yield number, line.lstrip("\ufeff").rstrip("\n\x1a")

    def error(self, problem: str, line: int | None = None, column: int | None = None) -> InputError:
        place = self.name
        if line:
            place += f", line {line}"
        if column:
            place += f", column {column}"
        return InputError(f"{place}: {problem}")

    def warn(self, problem: str) -> None:
        log.warning("%s: %s", self.name, problem)

    def choice(
        self, noun: str, names: Sequence[str], usual: Sequence[int] | None = None, keyword: str = ""
    ) -> int:
        """Which of several sheets or graphs to read: that of ``--sheet``, or the first `usual`.

        `keyword` is an option that serves better here.
        """
        flag = option("nodes_sheet" if self.shape == "nodes" else "sheet")
        titles = [name or str(number) for number, name in enumerate(names, 1)]
        wanted = self.options.sheet
        if wanted is None:
            first, *others = usual or range(len(names))
            if others:
                rest = listed([titles[other] for other in others])
                advice = option(keyword) if keyword else flag
                self.warn(f"reading the {noun} {titles[first]}; {advice} picks another ({rest})")
            return first
        numbers = [str(number) for number in range(1, len(names) + 1)]
        for choices in (names, numbers):
            if str(wanted) in choices:
                return choices.index(str(wanted))
        raise self.error(
            f"there is no {noun} {shorten(str(wanted), 40)!r}; "
            f"give {flag} one of {listed(titles, 20)}"
        )

    def numbered_nodes(self, count: int, first: int = 1) -> list[str]:
        """The names of `count` nodes, unless a header declared more than can be held."""
        self.check_node_count(count)
        return list(map(str, range(first, first + count)))

    def check_node_count(self, count: int) -> None:
        position = self.stream.tell()
        limit = self.options.max_nodes or min(_MOST_NODES, _MOST_UNMENTIONED_NODES + self.size)
        self.stream.seek(position)
        if count > limit:
            raise LimitError(
                f"{self.name} declares {count:,} nodes, past the limit of {limit:,}; "
                f"raise it with {option('max_nodes')}"
            )

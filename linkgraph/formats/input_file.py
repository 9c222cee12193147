"""A matrix or graph file as it is being read."""

import io
import logging
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import BinaryIO

from linkgraph.errors import InputError, LimitError
from linkgraph.files import decode, detect_encoding, wrong_encoding
from linkgraph.options import ReadOptions

log = logging.getLogger(__name__)

_ENCODING_SAMPLE_BYTES = 4 << 20


@dataclass
class InputFile:
    """One file being read. Readers record what they assume, and it is reported in one line."""

    name: str
    stream: BinaryIO
    options: ReadOptions
    assumed: list[str] = field(default_factory=list)
    shape: str | None = None
    """``matrix`` or ``edges``, if the user or the name has said what its table is."""

    def data(self) -> bytes:
        self.stream.seek(0)
        return self.stream.read()

    def text(self) -> str:
        return decode(self.data(), self.encoding)

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines with their numbers and without their ends, read as they are needed."""
        encoding = self.encoding
        self.stream.seek(0)
        try:
            text = io.TextIOWrapper(self.stream, encoding)
        except LookupError as error:
            raise wrong_encoding(encoding, error) from error
        try:
            for number, line in enumerate(text, 1):
                yield number, line.lstrip("\ufeff").rstrip("\n\x1a")
        except UnicodeError as error:
            raise wrong_encoding(encoding, error) from error
        finally:
            if not text.closed:
                text.detach()

    @cached_property
    def encoding(self) -> str:
        if self.options.encoding:
            return self.options.encoding
        self.stream.seek(0)
        sample = self.stream.read(_ENCODING_SAMPLE_BYTES)
        if len(sample) == _ENCODING_SAMPLE_BYTES:
            # End at a line, and at an even length for UTF-16, so as not to cut a character.
            sample = sample[: (sample.rfind(b"\n") + 1) // 2 * 2]
        encoding = detect_encoding(sample)
        if encoding != "utf-8":
            self.assumed.append(f"encoding {encoding}")
        return encoding

    def error(self, problem: str, line: int | None = None, column: int | None = None) -> InputError:
        place = f", line {line}" * bool(line) + f", column {column}" * bool(column)
        return InputError(f"{self.name}{place}: {problem}")

    def warn(self, problem: str) -> None:
        log.warning("%s: %s", self.name, problem)

    def numbered_nodes(self, count: int) -> list[str]:
        """The names ``1`` to `count`, unless a header declared more than can be held."""
        self.check_node_count(count)
        return list(map(str, range(1, count + 1)))

    def check_node_count(self, count: int) -> None:
        if count > self.options.max_nodes:
            raise LimitError(
                f"{self.name} declares {count:,} nodes, past the limit of "
                f"{self.options.max_nodes:,}; raise it with --max-nodes"
            )

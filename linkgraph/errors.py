"""The errors that linkgraph raises. Each message says what is wrong, where, and what to do."""


class LinkgraphError(Exception):
    """The root of every error that linkgraph raises."""


class InputError(LinkgraphError, ValueError):
    """A file, a node name or an option cannot be used as given."""


class LimitError(InputError):
    """The input or its result is past a size limit."""


class TimeLimitError(LinkgraphError):
    """The time limit ran out before there was an answer."""

"""The one logger for the library's notes and warnings."""

import logging

log = logging.getLogger("linkgraph")

"""The verbs that search: hamilton, knight, magic and permute."""

import click

from linkgraph.cli.hamilton_verb import hamilton
from linkgraph.cli.knight_verb import knight
from linkgraph.cli.magic_verb import magic
from linkgraph.cli.permute_verb import permute

COMMANDS: list[click.Command] = [hamilton, knight, magic, permute]

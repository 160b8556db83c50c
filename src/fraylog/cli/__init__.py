"""The command line. Commands import what they need as they run, so that each starts quickly."""

import typer

from fraylog.cli.roster import roster
from fraylog.cli.serve import serve

app = typer.Typer(
    name="fraylog",
    help="Host a tabletop fight, watch it, and check every die.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve)
app.command()(roster)


def main() -> None:
    app(prog_name="fraylog")

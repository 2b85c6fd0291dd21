"""`treepress digest`."""

import click


@click.command()
@click.argument("output", metavar="OUT")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["markdown", "text"]),
    default="markdown",
    show_default=True,
    help="Markdown to paste or render, or plain text to mail.",
)
def command(output: str, format_name: str) -> None:
    """Print the summaries in OUT, largest story first, with each line's outlet, date and link."""
    from treepress.runners.digest.formats import as_markdown, as_text
    from treepress.runners.digest.stories import read_digest
    from treepress.runners.output.result import open_result
    from treepress.runners.printing import print_lines

    digest = read_digest(open_result(output))
    print_lines(as_markdown(digest) if format_name == "markdown" else as_text(digest))

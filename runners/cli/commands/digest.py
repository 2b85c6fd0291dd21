"""`treepress digest`."""

import click


@click.command()
@click.argument("output", metavar="OUT")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["markdown", "text", "html"]),
    default="markdown",
    show_default=True,
    help="Markdown to paste or render, plain text to mail, or a page that loads nothing.",
)
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="Only the N largest stories.")
def command(output: str, format_name: str, top: int | None) -> None:
    """Print the summaries in OUT, largest story first, with each line's outlet, date and link."""
    from treepress.runners.digest.formats import as_html, as_markdown, as_text
    from treepress.runners.digest.stories import read_digest
    from treepress.runners.output.result import open_result
    from treepress.runners.printing import print_lines

    write = {"markdown": as_markdown, "text": as_text, "html": as_html}[format_name]
    print_lines(write(read_digest(open_result(output), top)))

"""`treepress report`."""

import click


@click.command()
@click.argument("output", metavar="OUT")
@click.option(
    "--html",
    metavar="FILE",
    help="Where to write the page; - prints it. [default: OUT/report.html]",
)
@click.option("--topic", "topics", metavar="NAME", multiple=True, help="Show only these topics.")
def command(output: str, html: str | None, topics: tuple[str, ...]) -> None:
    """Write one self-contained HTML page that traces each line of OUT to its source."""
    from treepress.runners.output.result import open_result
    from treepress.runners.printing import plain
    from treepress.runners.report.page import render_report
    from treepress.transforms.storage import Location

    result = open_result(output)
    page = render_report(result, topics).encode(errors="replace")
    if html == "-":
        click.echo(page, nl=False)
        return
    target = Location.of(html) if html else result.folder / "report.html"
    target.replace(page)
    click.echo(plain(str(target)))

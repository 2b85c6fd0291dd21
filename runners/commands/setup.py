"""`treepress setup`"""

import click


@click.command("setup")
@click.option("--quiet", is_flag=True, help="Show no progress.")
def command(quiet: bool) -> None:
    """Check for Java and fetch CoreNLP, which only --parser corenlp needs.

    Prints the folder that holds CoreNLP's files. For a machine with no network, copy that
    folder there and name it in TREEPRESS_CORENLP_DIR.
    """
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress

    from treepress.transforms.parser.corenlp.download import fetch_parser
    from treepress.transforms.parser.corenlp.java import find_java

    find_java()
    console = Console(stderr=True)
    hidden = quiet or not console.is_terminal
    columns = ("Fetching CoreNLP", BarColumn(), DownloadColumn())
    with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
        bar = progress.add_task("", visible=False)
        folder = fetch_parser(
            lambda done, total: progress.update(bar, completed=done, total=total, visible=True)
        )
    click.echo(folder)

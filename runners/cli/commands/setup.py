"""`treepress setup`"""

import click


@click.command("setup")
@click.option("--quiet", is_flag=True, help="Show no progress.")
def command(quiet: bool) -> None:
    """Fetch the stock models, then check for Java and fetch CoreNLP. No default job needs them.

    The stock models are for --cluster and a query, and CoreNLP is for --parser corenlp.
    Prints the folder that holds CoreNLP's files. For a machine with no network, copy that
    folder there and name it in TREEPRESS_CORENLP_DIR.
    """
    from huggingface_hub.utils import disable_progress_bars
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress

    from treepress.models.encoder.stock_models import EMBEDDER, RANKER, choose_stock
    from treepress.runners.progress import note
    from treepress.transforms.parser.corenlp.download import fetch_parser
    from treepress.transforms.parser.corenlp.java import find_java

    console = Console(stderr=True)
    hidden = quiet or not console.is_terminal
    if hidden:
        disable_progress_bars()
    for name in (EMBEDDER, RANKER):
        choose_stock(name, None, note)
    find_java()
    columns = ("Fetching CoreNLP", BarColumn(), DownloadColumn())
    with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
        bar = progress.add_task("", visible=False)
        folder = fetch_parser(
            lambda done, total: progress.update(bar, completed=done, total=total, visible=True)
        )
    click.echo(folder)

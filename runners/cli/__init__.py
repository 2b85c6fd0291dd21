"""The `treepress` command. A command's module is imported only when that command is used."""

import atexit
import importlib
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

import click

from treepress.models.errors import TreepressError
from treepress.runners.cli.address_space import spare_address_space
from treepress.runners.printing import plain
from treepress.transforms.credentials import without_secrets

DEBUG_VARIABLE = "TREEPRESS_DEBUG"


class _LazyGroup(click.Group):
    """`modules` gives each command's module in `runners.cli.commands`, and its line of help."""

    def __init__(self, modules: dict[str, tuple[str, str]], **settings: Any) -> None:
        super().__init__(**settings)
        self.modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.modules, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.modules:
            return super().get_command(ctx, cmd_name)
        name, _ = self.modules[cmd_name]
        command: click.Command = importlib.import_module(f"{__name__}.commands.{name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        lines = [(name, line) for name, (_, line) in self.modules.items()]
        lines += [(name, group.help or "") for name, group in self.commands.items()]
        with formatter.section("Commands"):
            formatter.write_dl(lines)


class _Main(_LazyGroup):
    """Turns every failure into one line and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        spare_address_space()
        if os.environ.get(DEBUG_VARIABLE):
            logging.basicConfig(level=logging.WARNING)
            return super().invoke(ctx)
        try:
            with _without_library_logs(), _stoppable():
                result = super().invoke(ctx)
                sys.stdout.flush()
                return result
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except BrokenPipeError:
            # The reader has what it wanted. Python would complain again as it flushed at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except Exception as error:
            message = str(error)
            if not isinstance(error, TreepressError | OSError):
                message = (
                    f"{type(error).__name__}: {error} ({DEBUG_VARIABLE}=1 shows the traceback)"
                )
            raise click.ClickException(plain(without_secrets(message))) from error


@contextmanager
def _without_library_logs() -> Iterator[None]:
    """With a handler on the root logger, no library's log falls through to stderr."""
    handler = logging.NullHandler()
    logging.getLogger().addHandler(handler)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        logging.captureWarnings(False)
        logging.getLogger().removeHandler(handler)


@contextmanager
def _stoppable() -> Iterator[None]:
    """Lets Ctrl-C, SIGTERM or a closed terminal unwind the job and set the usual exit status."""
    received: list[int] = []

    def stop(number: int, _: FrameType | None) -> None:
        received.append(number)
        raise KeyboardInterrupt

    def leave() -> None:
        """A worker's thread may still be in the parser, which aborts if Python ends around it."""
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        os._exit(128 + received[0])

    # What the job registers later runs before this.
    atexit.register(leave)
    stopping = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    numbers = [n for n in stopping if signal.getsignal(n) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    except BaseException as error:
        # Beam turns an interrupt inside a step into an error of its own.
        if not received:
            raise
        click.echo("Interrupted.", err=True)
        raise click.exceptions.Exit(128 + received[0]) from error
    finally:
        if not received:
            atexit.unregister(leave)
        for number, handler in before.items():
            signal.signal(number, handler)


main = _Main(
    {
        "summarize": ("summarize", "Write a short summary of each topic."),
        "compress": ("compress", "Shorten each sentence by deleting words."),
        "simplify": ("simplify", "Split complex sentences into simple ones."),
        "digest": ("digest", "Print a folder's summaries, to paste or mail."),
        "report": ("report", "Turn an output folder into one HTML page."),
        "setup": ("setup", "Fetch CoreNLP, for --parser corenlp."),
    },
    name="treepress",
    help="Summarize, compress and simplify English text on its parse trees.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.version_option(package_name="treepress", prog_name="treepress")(main)
main.add_command(
    _LazyGroup(
        {
            "compressor": ("train_compressor", "Learn which words to delete."),
            "clauses": ("train_clauses", "Learn to find post-modifiers."),
            "parser": ("train_parser", "Learn to split and parse sentences."),
            "salience": ("train_salience", "Learn which sentences a summary needs."),
        },
        name="train",
        help="Train a model on your own data.",
    )
)
main.add_command(
    _LazyGroup(
        {
            "compression": ("evaluate_compression", "Score compressions against references."),
            "clauses": ("evaluate_clauses", "Score post-modifiers against a treebank."),
            "parser": ("evaluate_parser", "Score a parser against a treebank."),
            "summaries": ("evaluate_summaries", "Score summaries against references."),
        },
        name="evaluate",
        help="Score a model or its output against references.",
    )
)

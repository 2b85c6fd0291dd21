"""Keeps a server answering, and tells a text that breaks it from an outage."""

import random
import threading
import time
from contextlib import suppress
from typing import Any

from treepress.models.errors import UnusableInputError
from treepress.transforms.parser.choice import URL_VARIABLE
from treepress.transforms.parser.corenlp.connection import Connection
from treepress.transforms.parser.corenlp.failures import (
    AnnotationError,
    ParserError,
    RequestError,
    StartError,
    TimedOutError,
    without_credentials,
)
from treepress.transforms.parser.corenlp.jvm import Launch, SharedJvm
from treepress.transforms.parser.corenlp.properties import CORENLP_VERSION, PARSE_PROPERTIES

Sentences = list[dict[str, Any]]

# How long a server that others run may stay away before the job fails.
OUTAGE_SECONDS = 60.0

# Any working parser can parse this. Its first request may have to wait for the models to load.
_PROBE = "The parser works ."
_PROBE_SECONDS = 180.0

# When this many different texts in a row break the parser, the texts are not the cause.
_MOST_FAILURES_IN_A_ROW = 5


class _Requests:
    """Sends texts, and notices when none of them succeeds any more."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._connections: dict[tuple[str, float], Connection] = {}
        self._failed: set[str] = set()

    def send(self, url: str, text: str) -> Sentences:
        sentences = self._connection(url, self._timeout).sentences(text)
        self._failed.clear()
        return sentences

    def probe(self, url: str) -> None:
        sentences = self._connection(url, _PROBE_SECONDS).sentences(_PROBE)
        if not (sentences and "parse" in sentences[0]):
            raise AnnotationError("the answer holds no parse")

    def is_working(self, url: str) -> bool:
        with suppress(RequestError):
            self.probe(url)
            return True
        return False

    def blame(self, text: str, error: RequestError) -> Exception:
        self._failed.add(text)
        if (failures := len(self._failed)) >= _MOST_FAILURES_IN_A_ROW:
            return ParserError(
                f"The parser failed on {failures} texts in a row ({error}): "
                "check that its host has 3 GB of free memory and a free core."
            )
        if isinstance(error, AnnotationError):
            return UnusableInputError(f"The parser cannot read this text ({error}).")
        return UnusableInputError("This text makes the parser crash or hang.")

    def _connection(self, url: str, timeout: float) -> Connection:
        key = (url, timeout)
        if key not in self._connections:
            self._connections[key] = Connection(url, PARSE_PROPERTIES, timeout)
        return self._connections[key]


class OwnServer:
    """The job's JVM on this host, which is started on first use and restarted when it fails."""

    def __init__(self, jvm: SharedJvm, timeout: float) -> None:
        self.jvm = jvm
        self._requests = _Requests(timeout)
        self._launch: Launch | None = None

    def annotate(self, text: str) -> Sentences:
        """The sentences of `text`. It is blamed for a crash only in a JVM that it had to itself."""
        launch = self.connect()
        try:
            return self._send(launch, text)
        except RequestError as error:
            hung = launch.name if isinstance(error, TimedOutError) else None
        with self.jvm.locked():
            self._launch = None
            try:
                return self._send_again(text, hung)
            except RequestError as error:
                if not isinstance(error, AnnotationError):
                    self.jvm.stop()
                raise self._requests.blame(text, error) from error

    def connect(self) -> Launch:
        """The JVM, once it is ready."""
        launch = self._launch
        if launch is None:
            with self.jvm.locked():
                launch = self._launch = self._ready()
        return launch

    def _send_again(self, text: str, hung: str | None) -> Sentences:
        # The fault may have been another text's, and its sender may have replaced the JVM.
        shared = self.jvm.running()
        if shared and shared.name != hung:
            try:
                return self._send(self._ready(), text)
            except AnnotationError:
                if shared.url and self._requests.is_working(shared.url):
                    raise
            except RequestError:
                pass
        self.jvm.stop()
        return self._send(self._ready(), text)

    def _send(self, launch: Launch, text: str) -> Sentences:
        self.jvm.touch(launch)
        return self._requests.send(str(launch.url), text)

    def _ready(self) -> Launch:
        # A JVM may be killed while it loads, like at any other time.
        with suppress(StartError):
            return self.jvm.ready(self._check)
        return self.jvm.ready(self._check)

    def _check(self, url: str) -> None:
        try:
            self._requests.probe(url)
        except RequestError as error:
            self.jvm.stop()
            raise StartError(
                f"The parser started but does not work ({error}): "
                "check that 3 GB of memory are free, or pass --corenlp-url."
            ) from error


class OutsideServer:
    """A server that someone else runs, and may restart."""

    def __init__(self, url: str, timeout: float) -> None:
        self._url = url
        self._requests = _Requests(timeout)
        self._has_worked = False
        self._recovery = threading.Lock()

    def annotate(self, text: str) -> Sentences:
        """The sentences of `text`. It is blamed if it fails three times on a working server."""
        if not self._has_worked:
            self.connect()
        with suppress(RequestError):
            return self._requests.send(self._url, text)
        with self._recovery:
            with suppress(RequestError):
                return self._send_again(text, 0.2)
            try:
                return self._send_again(text, 3.0)
            except RequestError as error:
                self.connect()
                raise self._requests.blame(text, error) from error

    def connect(self) -> None:
        """Returns once the server parses. Only one that has worked before is waited for."""
        deadline = time.monotonic() + (OUTAGE_SECONDS if self._has_worked else 0)
        while True:
            try:
                self._requests.probe(self._url)
            except RequestError as error:
                if time.monotonic() >= deadline:
                    raise self._outage(error) from error
                time.sleep(0.5)
            else:
                self._has_worked = True
                return

    def _send_again(self, text: str, pause: float) -> Sentences:
        # Out of step with other workers, one of which may hold a text that kills the server.
        self.connect()
        time.sleep(random.SystemRandom().uniform(0, pause))
        self.connect()
        return self._requests.send(self._url, text)

    def _outage(self, error: RequestError) -> ParserError:
        address = without_credentials(self._url)
        if isinstance(error, AnnotationError):
            return ParserError(
                f"The server at {address} cannot parse ({error}): it must be CoreNLP "
                f"{CORENLP_VERSION} with the `models` and `models-english` jars on its class path."
            )
        return ParserError(
            f"The CoreNLP server at {address} does not answer ({error}): start it, "
            f"or leave out --corenlp-url and {URL_VARIABLE} to let treepress parse by itself."
        )

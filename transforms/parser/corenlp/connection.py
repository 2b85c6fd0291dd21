"""Requests to one CoreNLP server."""

import builtins
import json
import threading
import warnings
from collections.abc import Mapping
from importlib import metadata
from importlib.machinery import SourceFileLoader
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

import requests

from treepress.transforms.parser.corenlp.failures import (
    AnnotationError,
    DisconnectedError,
    ParserError,
    TimedOutError,
    without_credentials,
)

_CLIENT_MODULE = "corenlp_client/__corenlp_client.py"
_CONNECT_SECONDS = 10.0
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def _load_client() -> Any:
    """corenlp-client's class, without the side effects of importing it.

    A plain import turns off all warnings, and spends seconds in each worker on NLTK, SciPy and
    scikit-learn for a tree printer that is never called here.
    """

    def without_nltk(name: str, *arguments: Any) -> Any:
        return SimpleNamespace(Tree=None) if name == "nltk" else __import__(name, *arguments)

    source = metadata.distribution("corenlp-client").locate_file(_CLIENT_MODULE)
    module = ModuleType("corenlp_client")
    vars(module)["__builtins__"] = {**vars(builtins), "__import__": without_nltk}
    with warnings.catch_warnings():
        SourceFileLoader(module.__name__, str(source)).exec_module(module)
    return module.CoreNLP


if TYPE_CHECKING:
    from corenlp_client import CoreNLP
else:
    CoreNLP = _load_client()


class Connection(CoreNLP):  # type: ignore[misc]
    """`corenlp-client` with properties, keep-alive, verified certificates and checked answers."""

    def __init__(self, url: str, properties: Mapping[str, str], timeout: float) -> None:
        # Errors from `requests` quote the URL, so the credentials travel apart from it.
        super().__init__(url=without_credentials(url), timeout=timeout)
        parts = urlsplit(url)
        self._auth = None
        if parts.username:
            # `requests` encodes as Latin-1, which gives back the URL's own bytes.
            user, password = parts.username.encode(), (parts.password or "").encode()
            self._auth = (unquote(user, "latin-1"), unquote(password, "latin-1"))
        self._direct = parts.hostname in _LOOPBACK and parts.scheme == "http"
        self._properties = {**properties, "timeout": str(round(timeout * 1000))}
        self._threads = threading.local()
        self.annotators = properties["annotators"]

    def sentences(self, text: str) -> list[dict[str, Any]]:
        """The annotated sentences of `text`, as in the server's JSON."""
        sentences: list[dict[str, Any]] = self.annotate(text).ann_result["sentences"]
        return sentences

    def _request_corenlp(self, data: str, annotators: str) -> dict[str, Any]:
        properties = json.dumps({**self._properties, "annotators": annotators})
        try:
            response = self._session().post(
                self.url,
                params={"properties": properties, "resetDefault": "true"},
                data=data.encode(),
                headers={"Content-Type": "text/plain; charset=utf-8"},
                auth=self._auth,
                timeout=(_CONNECT_SECONDS, self.timeout),
            )
        except requests.exceptions.SSLError as error:
            raise ParserError(
                f"No trusted TLS connection can be made to {self.url}: "
                "name its certificate authority in REQUESTS_CA_BUNDLE."
            ) from error
        except requests.ReadTimeout as error:
            raise TimedOutError(f"no answer in {self.timeout:g} s") from error
        except requests.RequestException as error:
            raise DisconnectedError("no connection") from error
        return self._answer(response)

    def _answer(self, response: requests.Response) -> dict[str, Any]:
        status = response.status_code
        if status in (401, 403):
            raise ParserError(
                f"The CoreNLP server at {self.url} refused the credentials: "
                "give its URL as http://USER:PASSWORD@HOST:PORT."
            )
        if status in (429, 502, 503):
            raise DisconnectedError(f"HTTP {status}")
        if status == 504 or (status == 500 and "timed out" in response.text):
            raise TimedOutError(f"no answer in {self.timeout:g} s")
        if status != 200:
            raise AnnotationError(f"HTTP {status}, {response.text[:200]!r}")
        try:
            answer: dict[str, Any] = json.loads(response.content, strict=False)
            answer["sentences"]
        except (ValueError, KeyError, TypeError) as error:
            raise AnnotationError("the answer is not CoreNLP's JSON") from error
        return answer

    def _session(self) -> requests.Session:
        session: requests.Session | None = getattr(self._threads, "session", None)
        if session is None:
            session = self._threads.session = requests.Session()
            # A proxy named in the environment cannot reach this host's loopback.
            session.trust_env = not self._direct
        return session

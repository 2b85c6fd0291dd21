"""Calls a Flink cluster's REST API, and waits out its outages."""

import re
import time
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

import requests

from treepress.models.errors import TreepressError

_CONNECT_SECONDS, _ANSWER_SECONDS = 10, 60
# From a proxy whose server is away, or from Flink while it elects a leader.
_OUTAGES = (502, 503, 504)
_JAVA_CLASSES = re.compile(r"^(?:Caused by: )?(?:(?:\w+\.)+[\w$]+: )*")


class RefusedError(TreepressError):
    """The cluster answered, with the HTTP `status` of a failure."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Rest:
    """A call is tried again for `patience` seconds. Only the requests hold the password."""

    def __init__(self, master: str) -> None:
        scheme, rest = master.split("://", 1) if "://" in master else ("http", master)
        credentials, _, place = rest.rpartition("@")
        self.url = f"{scheme.lower()}://{place.rstrip('/')}"
        self.patience = 0.0
        if not _is_http(self.url):
            raise TreepressError(
                "--master must be the address of Flink's REST server, such as http://HOST:8081 "
                "or http://USER:PASSWORD@HOST:8081"
            )
        user, _, password = map(unquote_to_bytes, credentials.partition(":"))
        self._login: Any = (user, password) if credentials else None

    def call(self, method: str, path: str, **content: Any) -> Any:
        """The JSON of the answer."""
        began = time.monotonic()
        while True:
            try:
                answer = requests.request(
                    method,
                    f"{self.url}/{path}",
                    auth=self._login,
                    timeout=(_CONNECT_SECONDS, _ANSWER_SECONDS),
                    **content,
                )
            except requests.RequestException as error:
                outage = _first_cause(error)
            else:
                # Flink gives 500 to a question that its dispatcher was too busy to answer.
                busy = (method, answer.status_code) == ("GET", 500)
                if not busy and answer.status_code not in _OUTAGES:
                    return self._read(answer)
                outage = f"HTTP status {answer.status_code}"
            if time.monotonic() - began >= self.patience:
                waited = f" for {self.patience:.0f} s" if self.patience else ""
                raise TreepressError(
                    f"no Flink cluster has answered at {self.url}{waited} ({outage}); "
                    "check that it is up, and that --master is its REST address"
                )
            time.sleep(1)

    def _read(self, answer: requests.Response) -> Any:
        status = answer.status_code
        if status in (401, 403):
            raise RefusedError(
                f"{self.url} refused the login (HTTP status {status}); "
                "give the right user and password in --master or ~/.netrc",
                status,
            )
        with suppress(ValueError, LookupError, TypeError):
            if answer.ok:
                return answer.json()
            raise RefusedError(f"Flink failed: {root_cause(answer.json()['errors'][-1])}", status)
        raise RefusedError(f"{self.url} does not answer as Flink does (HTTP {status})", status)


def root_cause(trace: str) -> str:
    """The message of the first cause in a Java stack trace."""
    lines = trace.splitlines() or [""]
    causes = [line for line in lines if line.startswith("Caused by: ")]
    return _JAVA_CLASSES.sub("", causes[-1] if causes else lines[0])


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _first_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or str(error)

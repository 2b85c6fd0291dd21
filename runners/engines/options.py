"""The flags that say where a job runs."""

from dataclasses import dataclass, field

from treepress.models.errors import TreepressError

LOCAL, SPARK, FLINK = "local", "spark", "flink"
_LOCAL_NAMES = ("local", "direct", "directrunner", "fnapi", "fnapirunner")


def runner_name(given: str) -> str:
    """One of our own runners, however it is spelt, or else a name for Beam to look up."""
    name = given.lower()
    if name in _LOCAL_NAMES:
        return LOCAL
    return name if name in (SPARK, FLINK) else given


@dataclass(frozen=True, kw_only=True)
class EngineOptions:
    """Where to run. `runner` is as `runner_name` gives it."""

    runner: str = LOCAL
    master: str | None = field(default=None, repr=False)
    workers: int | None = None
    beam_args: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.master and self.runner not in (SPARK, FLINK):
            raise TreepressError("--master needs --runner spark or flink")
        if self.runner == FLINK and not self.master:
            raise TreepressError(
                "--runner flink needs --master, the cluster's REST address, such as "
                "http://HOST:8081; Beam's own runner for Flink is --runner FlinkRunner"
            )
        if "dask" in self.runner.lower():
            raise TreepressError(
                "DaskRunner mixes up tagged outputs and skips sinks, yet reports success; "
                "use --runner local, spark or flink"
            )
        if self.beam_args and not self.beam_args[0].startswith("-"):
            raise TreepressError(
                f"{self.beam_args[0]!r} follows the -- that starts Beam's options; "
                "put every INPUT before it"
            )
        if any(word.partition("=")[0] == "--runner" for word in self.beam_args):
            raise TreepressError("put --runner before the -- that starts Beam's options")

    @property
    def runner_is_beams(self) -> bool:
        return self.runner not in (LOCAL, SPARK, FLINK)

    @property
    def works_here(self) -> bool:
        """Whether the workers are known to be on this machine."""
        if self.runner == SPARK:
            return (self.master or "").startswith("local")
        return self.runner == LOCAL

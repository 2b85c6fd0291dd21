"""The command line that starts a CoreNLP server."""

import os
import shutil
from pathlib import Path

from treepress.transforms.parser.corenlp.download import PARSER_FILES
from treepress.transforms.parser.corenlp.failures import ParserError
from treepress.transforms.parser.corenlp.properties import PARSE_PROPERTIES

USER = "treepress"

_JVM_FLAGS = (
    "-Xmx3g",
    "-Xms2g",
    "-XX:+UseParallelGC",
    # The server holds its models by soft references, and would load them again after a pause.
    "-XX:SoftRefLRUPolicyMSPerMB=100000000",
    # A JVM that dies is restarted; one that limps on without memory fails innocent sentences.
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    # Headers and body are sent apart, so Nagle's algorithm would add 40 ms to every answer.
    "-Dsun.net.httpserver.nodelay=true",
    # Case folding inside CoreNLP must not follow the user's locale.
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
)


def find_java() -> str:
    """The `java` under JAVA_HOME, or else on the PATH."""
    home = os.environ.get("JAVA_HOME")
    java = (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")
    if not java:
        raise ParserError(
            "CoreNLP needs Java, and none is on the PATH or under JAVA_HOME: install one "
            "(apt install default-jre-headless, brew install openjdk), pass --corenlp-url, "
            "or use the built-in parser, which needs none."
        )
    return str(Path(java).absolute())


def server_command(java: str, files: Path, settings: Path, password: str) -> list[str]:
    """Writes `settings`, and gives a command to be run in the same folder.

    The server listens on every interface, so it needs a password, which is kept off the command
    line. It loads the models, takes any free port, and only then logs which.
    """
    options = {
        **PARSE_PROPERTIES,
        "preload": "true",
        "port": "0",
        "quiet": "true",
        "server_id": settings.stem,
        "username": USER,
        "password": password,
    }
    settings.write_text("".join(f"{name} = {value}\n" for name, value in options.items()))
    jars = [str(files / file.path) for file in PARSER_FILES if not file.classifier]
    return [
        java,
        *_JVM_FLAGS,
        f"-Djava.io.tmpdir={settings.parent}",
        "-cp",
        os.pathsep.join([*jars, str(files)]),
        "edu.stanford.nlp.pipeline.StanfordCoreNLPServer",
        "-props",
        settings.name,
    ]

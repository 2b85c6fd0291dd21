import os
import subprocess
import sys

import pytest
from jobs import run, story, succeed

COMMANDS = [
    "",
    "summarize",
    "compress",
    "simplify",
    "report",
    "setup",
    "train",
    "train compressor",
    "train parser",
    "evaluate parser",
    "train clauses",
    "train salience",
    "evaluate",
    "evaluate compression",
    "evaluate clauses",
    "evaluate summaries",
]
HEAVY = {
    "apache_beam",
    "numba",
    "numpy",
    "pyarrow",
    "sklearn",
    "pulp",
    "nltk",
    "torch",
    "onnxruntime",
}
NEEDLESS = {
    *("socket.connect", "socket.getaddrinfo", "subprocess.Popen"),
    *("treepress.transforms.parser.corenlp", "requests", "boto3", "pymongo", "huggingface_hub"),
    *("onnx", "torch", "sklearn", "scipy", "trafilatura", "py3langid"),
}


def test_no_help_imports_a_heavy_library():
    script = (
        "import sys\n"
        "from treepress.runners.cli import main\n"
        "for command in sys.argv[1:]:\n"
        "    main([*command.split(), '--help'], standalone_mode=False)\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script, *COMMANDS], capture_output=True, text=True)
    assert done.stdout.count("Usage:") == len(COMMANDS), done.stderr
    assert not HEAVY & set(done.stderr.split())


@pytest.mark.parametrize("job", ["summarize", "compress", "simplify"])
def test_a_default_job_needs_no_java_network_or_needless_library(job, tmp_path):
    script = (
        "import sys\n"
        "events = ('socket.connect', 'socket.getaddrinfo', 'subprocess.Popen', 'os.mkdir')\n"
        "sys.addaudithook(lambda e, given: e in events and print(e, given[0], file=sys.stderr))\n"
        "from treepress.runners.cli import main\n"
        "main(sys.argv[1:], standalone_mode=False)\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, job, "-"],
        input=story(0),
        env={**os.environ, "PATH": "", "JAVA_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "council" in done.stdout) == (0, True), done.stderr
    assert not NEEDLESS & set(done.stderr.split())
    assert "treepress-parser-" not in done.stderr


def test_the_version_is_shown():
    assert succeed("--version").stdout.startswith("treepress, version ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("squash", "No such command"),
        ("compress", "Missing argument"),
        ("compress a.txt --rate 2", "choose a share"),
        ("compress a.txt --rate nan", "choose a share"),
        ("compress a.txt --n-best 0", "n-best is 0"),
        ("compress a.txt --workers 0", "--workers"),
        ("compress a.txt --model nowhere.bin", "does not exist"),
        ("compress a.txt --encoder nowhere", "does not exist"),
        ("compress a.txt --encoding klingon", "klingon"),
        ("compress a.txt --parser berkeley", "'builtin', 'corenlp'"),
        ("compress a.txt --parser builtin --corenlp-url host:1", "leave out one"),
        ("simplify a.txt --corenlp-url host:1 --parser builtin", "leave out one"),
        ("train clauses a -o b --parser builtin --corenlp-url host:1", "leave out one"),
        ("train compressor a -o b --parser builtin --corenlp-url host:1", "leave out one"),
        ("train salience a b -o c --parser builtin --corenlp-url host:1", "leave out one"),
        ("evaluate clauses a --parser builtin --corenlp-url host:1", "leave out one"),
        ("evaluate compression a --parser builtin --corenlp-url host:1", "leave out one"),
        ("compress a.txt --update", "--update needs -o"),
        ("compress a.txt -o -", "leave it out"),
        ("compress a.txt -o out --update --overwrite", "choose one"),
        ("compress a.txt --master local", "needs --runner spark"),
        ("compress a.txt --runner FLINK -- --flink_master=a:1", "is --runner FlinkRunner"),
        ("compress a.txt --runner DaskRunner", "DaskRunner mixes"),
        ("compress a.txt --runner Flunk", "no runner named 'Flunk'"),
        ("compress a.txt --runner no.such.Runner", "no runner named 'no.such.Runner'"),
        ("compress a.txt --runner collections.Counter", "no runner named"),
        ("compress a.txt --runner PortableRunner", "needs `-- --job_endpoint"),
        ("compress a.txt -- --runner=DaskRunner", "put --runner before"),
        ("compress a.txt -- b.txt", "put every INPUT before"),
    ],
)
def test_wrong_usage_is_status_2_with_its_cause(arguments, cause):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("job", ["summarize", "compress", "simplify"])
def test_a_missing_input_is_one_line_and_leaves_no_folder(tmp_path, job):
    result = run(job, tmp_path / "nowhere", "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1
    assert "nowhere does not exist" in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="others do not enforce the cap")
def test_a_small_job_runs_under_a_cap_of_1_gb_on_address_space():
    done = subprocess.run(
        ["sh", "-c", 'ulimit -v 1000000 && exec "$0" -m treepress summarize -', sys.executable],
        input=story(0),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "council" in done.stdout) == (0, True), done.stderr

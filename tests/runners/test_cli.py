import subprocess
import sys

import pytest
from jobs import run, succeed

COMMANDS = [
    "",
    "summarize",
    "compress",
    "simplify",
    "report",
    "setup",
    "train",
    "train compressor",
    "train clauses",
    "train salience",
    "evaluate",
    "evaluate compression",
    "evaluate clauses",
    "evaluate summaries",
]
HEAVY = {"apache_beam", "numba", "numpy", "pyarrow", "sklearn", "pulp", "nltk", "torch"}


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
        ("compress a.txt --update", "--update needs -o"),
        ("compress a.txt -o -", "leave it out"),
        ("compress a.txt -o out --update --overwrite", "choose one"),
        ("compress a.txt --master local", "needs --runner spark"),
        ("compress a.txt --runner DaskRunner", "DaskRunner mixes"),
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

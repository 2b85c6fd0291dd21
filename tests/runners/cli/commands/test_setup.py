from pathlib import Path

from jobs import run, succeed

from treepress.transforms.parser.corenlp.properties import PARSER_MODEL


def test_setup_prints_a_folder_that_works_offline(corenlp_installed, monkeypatch, tmp_path):
    folder = succeed("setup").stdout.strip()
    assert Path(folder, PARSER_MODEL).is_file()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("TREEPRESS_MAVEN_MIRROR", str(tmp_path / "no mirror"))
    monkeypatch.setenv("TREEPRESS_CORENLP_DIR", folder)
    assert succeed("setup").stdout.strip() == folder


def test_setup_without_java_says_what_to_do_in_one_line(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    result = run("setup")
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1
    assert "needs Java" in line

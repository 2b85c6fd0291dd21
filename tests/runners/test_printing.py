import json

from rich.text import Text

from treepress.runners.printing import print_json, print_lines

HOSTILE = "[bold]a[/bold] \x1b[2J \x9b :smile: é\u2028"


def test_text_cannot_steer_the_terminal(capsys):
    print_lines([HOSTILE, Text(HOSTILE, style="dim")])
    assert capsys.readouterr().out == "[bold]a[/bold] \ufffd[2J \ufffd :smile: é\u2028\n" * 2


def test_json_keeps_every_character_on_one_harmless_line(capsys):
    print_json([{"text": HOSTILE}])
    (line,) = capsys.readouterr().out.splitlines()
    assert line.isprintable()
    assert json.loads(line) == {"text": HOSTILE}

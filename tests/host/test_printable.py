"""Other people's text on a terminal."""

import sys
import unicodedata

import pytest

from nanodoku_host import cli
from nanodoku_host.terminal import printable
from samples import BUILT_IN


@pytest.mark.parametrize(
    "name",
    [
        "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645",  # Persian, with a non-joiner
        "\U0001f469\u200d\U0001f4bb \u2764\ufe0f \U0001fae8",  # Emoji, joined and new
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",  # A flag
        "\u6570\u72ec\u30001",
        "N\xba\xa01\u202f: soft\xadhyphen\u2009\u200b\u2060",
        "\u05e9\u05dc\u05d5\u05dd\u200f 1",
    ],
)
def test_a_name_stays_as_typed(name):
    assert printable(name) == name


def test_nothing_that_drives_a_terminal_gets_through():
    reordering = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    for char in map(chr, range(sys.maxunicode + 1)):
        kind, direction = unicodedata.category(char), unicodedata.bidirectional(char)
        if kind in ("Cc", "Cs", "Zl", "Zp") or direction in reordering:
            assert printable(char) == ascii(char)[1:-1] != char


@pytest.mark.parametrize("options", [[], ["--format=csv"], ["--format=grid"], ["--format=line"]])
def test_a_name_comes_out_of_the_tool_as_typed(tmp_path, capsys, options):
    name = "\u0645\u06cc\u200c\u062e \U0001f469\u200d\U0001f4bb a\u3000b\xa0c"
    (tmp_path / "p").write_text(f"{BUILT_IN} # {name}", encoding="utf-8")
    assert cli.main(["solve", str(tmp_path / "p"), *options]) == 0
    assert name in capsys.readouterr().out

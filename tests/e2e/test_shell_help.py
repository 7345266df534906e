"""The installed man page and completions, in the programs that read them."""

import os
import re

import pytest

from support.containers import call

BASH = """
source "$1/share/bash-completion/completions/dooq"
read -ra COMP_WORDS <<<"$2"
[[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_dooq dooq "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[@]}"
"""

# zsh completes only at a terminal. The line is typed with a tab, and then echoed.
ZSH = r"""
zmodload zsh/zpty
export TREE=$1
zpty shell zsh -f -i
zpty -w shell 'fpath+=($TREE/share/zsh/vendor-completions); autoload compinit; compinit -u -D'
zpty -w shell "bindkey -e; echo 'RE'ADY"
zpty -r shell output '*READY*'
zpty -w shell "$2"$'\t\C-a'"echo 'BE'GIN "$'\C-e'" 'E'ND"
zpty -r shell output '*BEGIN*END*'
echo ${${(z)${${output##*BEGIN}%END*}}[-1]%/}
"""

FISH = """
source $argv[1]/share/fish/vendor_completions.d/dooq.fish
complete --do-complete $argv[2] | string replace --regex '/?(\\t.*)?$' ''
"""

SHELLS = {
    "bash": ("bash", "-c", BASH, "bash"),
    "zsh": ("zsh", "-f", "-c", ZSH, "zsh"),
    "fish": ("fish", "--no-config", "-c", FISH, "--"),
}


@pytest.mark.parametrize("shell", SHELLS)
def test_completion(prefix, tmp_path, shell):
    (tmp_path / "study").mkdir()
    (tmp_path / "study.toml").touch()
    (tmp_path / "own.toml").touch()
    for line, word in {
        "dooq mer": "merge",
        "dooq run --tri": "--trials",
        "dooq run maze-t": "maze-transfer",
        "dooq run ow": "own.toml",
        "dooq run own.toml --mode p": "processes",
        "dooq resume st": "study",
    }.items():
        assert call(*SHELLS[shell], prefix, line, cwd=tmp_path, timeout=60).split() == [word]


def test_the_man_page_has_what_help_has(dooq, prefix):
    environment = {**os.environ, "MANPATH": f"{prefix}/share/man", "MANWIDTH": "300"}
    shown = dooq("--warnings", "dooq", program="man", env=environment)
    assert not shown.stderr
    page = " ".join(shown.stdout.split())
    listed = dooq("--help").stdout.split("Commands:")[1].split("Options:")[0]
    commands = re.findall(r"^ +(\S+)", listed, re.MULTILINE)
    assert "submit" in commands
    for command in commands:
        for line in dooq(command, "--help").stdout.splitlines():
            assert " ".join(line.split()).removeprefix("Usage: ").removeprefix("Examples:") in page

"""What the command line shows: help, mistakes, progress and logs."""

import os
import pty
import re
import select
import signal
import subprocess

import pytest

from support.driver import DOOQ, EXPERIMENTS

QUICK = ("gridworld", "--trials", 2, "--set", "episodes=10")


def on_terminal(folder, arguments, interrupt_at=None, **environment):
    """All that a command writes to a terminal. Once that matches `interrupt_at`, it gets SIGINT."""
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    command = [DOOQ, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=theirs, stderr=theirs, cwd=folder, env=env)
    os.close(theirs)
    shown = b""
    try:
        while select.select([ours], [], [], 120)[0]:
            shown += os.read(ours, 1 << 16)
            if interrupt_at and re.search(interrupt_at, shown):
                process.send_signal(signal.SIGINT)
                interrupt_at = None
    except OSError:  # Linux ends a terminal's output this way.
        pass
    finally:
        process.kill()
        process.wait()
        os.close(ours)
    return shown.decode()


def test_every_command_has_help_with_examples(dooq):
    overview = dooq("--help").stdout
    commands = re.findall(r"^  (\S+)", overview.split("Commands:")[1].split("\n\n")[0], re.M)
    assert {"run", "report", "eval", "replay", "export", "init", "list"} <= set(commands)
    for command in commands:
        text = dooq(command, "--help").stdout
        assert f"dooq {command}" in text.split("Examples:")[1]
        assert text == dooq("help", command).stdout
    assert re.fullmatch(r"dooq \d+\.\d+\.\d+\n", dooq("--version").stdout)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Commands:"),
        ("reprot x", "unknown command 'reprot'; did you mean 'report'?"),
        ("mine.toml", "did you mean: dooq run mine.toml"),
        ("run", "FILE is required"),
        ("run gridworld --trails 3", "unknown option '--trails'; did you mean '--trials'?"),
        ("run gridworld extra", "unexpected argument 'extra'"),
        ("run gridworld --trials", "--trials"),
        ("run gridworld --seed=-1", "--seed -1: it must be a whole number from 0"),
        ("run gridword", "did you mean 'gridworld'?"),
        ("list --log-level loud", "choose from: debug, info, warning, error"),
        ("report .", "is not a run's folder"),
    ],
)
def test_a_mistake_gets_its_remedy(dooq, words, message):
    process = dooq(*words.split(), status=2)
    assert message in process.stderr
    assert process.stdout == ""


def test_piped_output_is_plain_and_ends_with_the_report(dooq):
    results = dooq.run(*QUICK)
    out, err = results.process.stdout, results.process.stderr
    assert out.endswith(f"Report: {results.folder}/report.html\n")
    assert not re.search("[\x1b\r█]", out + err)
    assert dooq("report", results.folder).stdout == out


def test_quiet_and_the_log_level_choose_the_messages(dooq):
    folder = dooq.run(*QUICK).folder
    assert "info: taking variant" in dooq("export", folder).stderr
    assert dooq("export", folder, "--quiet").stderr == ""
    assert dooq("--log-level", "warning", "export", folder).stderr == ""
    assert "error:" in dooq("--quiet", "export", "nowhere", status=2).stderr


def test_a_terminal_shows_a_bar_with_rate_and_time_left(dooq):
    bar = r"[█░]+ \d+%, \d+/\d+ trials, [\d,.]+ episodes/s, \w+ left"
    shown = on_terminal(dooq.folder, ["run", "goldmine"], rb"left *\r", NO_COLOR="1")
    assert re.search(bar, shown)
    assert "\x1b" not in shown
    assert re.search(r"\r +\rinfo: saving the trials", shown)
    assert not re.search("[█░]", on_terminal(dooq.folder, ["run", *QUICK, "--quiet"]))
    assert "\x1b[" in on_terminal(dooq.folder, ["run", "nothing"])


def test_a_terminal_replay_redraws_in_place(dooq):
    folder = dooq.run(*QUICK).folder
    shown = on_terminal(dooq.folder, ["replay", folder, "--speed", 100000])
    assert shown.count("\x1b[H") == shown.count("\nstep ") > 1


def test_list_shows_what_can_be_named(dooq):
    names = re.findall(r"^  (\S+) +\S", dooq("list").stdout, re.M)
    assert {path.stem for path in EXPERIMENTS.glob("*.toml")} | {"maze", "saql"} <= set(names)


def test_a_local_file_comes_before_a_shipped_one_but_a_folder_does_not(dooq):
    (dooq.folder / "goldmine").mkdir()
    assert "(goldmine)" in dooq("describe", "Goldmine.toml").stdout
    assert "(goldmine)" in dooq("describe", "goldmine").stdout
    dooq.write("goldmine.toml", '[[world]]\ndomain = "gridworld"\n')
    assert "(gridworld)" in dooq("describe", "goldmine").stdout


def test_init_writes_an_experiment_that_runs_and_overwrites_nothing(dooq):
    dooq("init", "my labs/été 1")
    file = dooq.folder / "my labs/été 1.toml"
    edited = file.read_text().replace("# [[variant]]\n# ", "[[variant]]\n")
    file.write_text(edited)
    assert "exists already" in dooq("init", file, status=2).stderr
    assert file.read_text() == edited
    assert dooq.run(file, "--trials", 1).table("trials").variant.nunique() == 4

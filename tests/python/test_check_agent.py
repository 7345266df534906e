"""dooq check-agent passes the examples, and finds each broken rule."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.driver import BUILD, DOOQ, ROOT

EXAMPLES = ROOT / "examples"
BARE = EXAMPLES / "protocol" / "bare_agent.py"
# A slow start on a busy machine must not count as a breach.
PATIENT = ("check-agent", "--wait", 120)

# For each rule, an edit of the bare agent that breaks it.
BREACHES = {
    "hello": ("protocol=1", "protocol=7"),
    "rows": ("self.act(request.rows)", "self.act(request.rows)[1:]"),
    "legal": ("range(mask.bit_length()) if mask >> action & 1]", "range(6)]"),
    "broadcast": (
        "self.act(request.rows)",
        "self.act(request.rows); reply.broadcasts.add(trajectory='key.held=0 -> key.held=1')",
    ),
    "seed": ("Learner(begin.seed,", "Learner(random.getrandbits(64),"),
    "lanes": ("Learner(begin.seed,", "Learner(begin.seed + begin.lane,"),
    "evaluation": ("self.evaluation if evaluating else self.training", "self.training"),
    "repeat": ("request.number == self.reply.number or ", ""),
    "server": ("wire.Reply(number=request.number)", "wire.Reply(number=request.number >> 1)"),
    "welcome": ('"welcome" and not self.welcome:', '"welcome" and not self.forget():'),
    "save": ("reply.saved.size = len(self.saved)", "reply.saved.size = 1"),
    "restore": ("pickle.loads(self.restored.pop(begin.lane))", "Learner(0, self.settings())"),
    "fetch": ("for due in request.due", "for due in ()"),
    "bus": ("self.logs.get(entry.ticket, {})", "self.logs[entry.ticket]"),
    "gone": ("self.logs.pop(message.gone.ticket, None)", "sys.exit(1)"),
    "complete": ("sys.exit(0 if complete", "sys.exit(1 if complete"),
    "failure": ("sys.exit(0 if complete", "sys.exit(0 if True"),
    "silence": ('sys.exit("the coordinator is silent")', "sys.exit(0)"),
}
# These show only when the wait runs out.
OMISSIONS = {
    "connect": ("Process().run()", "time.sleep(600)"),
    "retry": (" or now - max(self.heard, self.greeted) > 1", ""),
    "move": ("if address != self.server_address:", "if not self.server:"),
    "keys": ('os.getenv("DOOQ_KEYS")', "None"),
}
HELPERS = """class Process:
    def settings(self):
        return self.welcome.briefs[0].settings

    def forget(self):
        for learner in self.learners.values():
            learner.training.seed(0)
"""


def verdicts(process, verdict):
    return re.findall(rf"^{verdict} +(\w+)", process.stdout, re.MULTILINE)


@pytest.fixture
def messages(dooq, monkeypatch):
    """Only the generated messages can be imported, not the kit."""
    dooq("-I", ROOT / "proto" / "dooq", "--python_out=.", "agent.proto", program="protoc")
    monkeypatch.setenv("PYTHONPATH", str(dooq.folder))


@pytest.mark.parametrize(
    "agent",
    [
        (DOOQ, "agent"),
        (BUILD / "sarsa",),
        *(("python3", file) for file in sorted((EXAMPLES / "python").glob("*.py"))),
    ],
    ids=lambda agent: str(agent[-1]).rpartition("/")[2],
)
def test_every_rule_holds_for(dooq, agent):
    held = verdicts(dooq(*PATIENT, "--", *agent), "ok")
    assert set(held) == {*BREACHES, *OMISSIONS}


def test_the_bare_agent_keeps_every_rule_and_learns(dooq, messages):
    assert set(verdicts(dooq(*PATIENT, "--", "python3", BARE), "ok")) == {*BREACHES, *OMISSIONS}
    command = f'agent.command=["python3", "{BARE}"]'
    size = ("--trials", 2, "--set", "episodes=600")  # Its steps are half those of q_learner.py.
    results = dooq.run(EXAMPLES / "python" / "q_learner.toml", "--set", command, *size)
    assert results.table("evaluation").groupby("trial").steps.last().max() <= 25  # The best is 23.


def test_each_rule_fails_the_agent_that_breaks_just_it(dooq, messages):
    def check(rule):
        old, new = (OMISSIONS | BREACHES)[rule]
        assert BARE.read_text().count(old) == 1
        source = BARE.read_text().replace(old, new).replace("class Process:\n", HELPERS)
        wait = ("check-agent",) if rule in OMISSIONS else PATIENT
        process = dooq(*wait, "--", sys.executable, dooq.write(f"{rule}_.py", source), status=1)
        return verdicts(process, "FAIL")

    rules = [*OMISSIONS, *BREACHES]
    with ThreadPoolExecutor(8) as pool:  # Most of their time is spent waiting.
        failed = dict(zip(rules, pool.map(check, rules), strict=True))
    assert failed == {rule: [rule] for rule in rules}


def test_a_breach_comes_with_its_remedy(dooq):
    printed = dooq("check-agent", "--", "true", status=1).stdout
    assert "exited with status 0 and did not send a Hello" in printed
    assert "$DOOQ_COORDINATOR" in printed
    assert "cannot start 'absent'" in dooq("check-agent", "--", "absent", status=2).stderr


def test_an_agent_is_checked_in_its_own_experiment(dooq):
    source = """import dooq
class Mine(dooq.Agent):
    saves = False
    def act(self, seen):
        return seen.objects["boat"]["held"] + int(self.seat.settings["alpha"])
dooq.play(Mine)"""
    agent = ("--", "python3", dooq.write("agent.py", source))
    process = dooq(*PATIENT, "--experiment", EXAMPLES / "python" / "q_learner.toml", *agent)
    assert verdicts(process, "skip") == ["save", "restore", "fetch", "bus", "gone"]

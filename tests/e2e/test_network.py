"""A run across four machines, over a network with delay, loss and a partition."""

import re
import time

import pytest

from support.containers import require_root
from support.deployment import RELAY, await_checkpoint, await_exit
from support.driver import DOOQ, Results
from support.network import Network

JOB = (RELAY, "--trials", 6)
MACHINES = {"lab": None, "worlds": None, "near": None, "far": "2+1"}


@pytest.fixture
def network(tmp_path_factory):
    require_root("ip", "nft", "vde_switch", "wirefilter")
    with Network(tmp_path_factory.mktemp("net")) as network:
        network.add_switch()
        for name, delay in MACHINES.items():
            network.add_machine(name, delay)
        yield network


@pytest.mark.slow
def test_keys_delay_loss_and_a_partition_change_no_byte(dooq, network):
    def start(machine, *arguments):
        program, *rest = network.inside(machine)
        return dooq.start(*rest, DOOQ, *arguments, program=program)

    for machine in MACHINES:
        network.drop(machine, "loss", "numgen random mod 500 0")
    for machine in ("near", "far"):  # As behind NAT.
        network.drop(machine, "nat", "tcp flags & (syn|ack) == syn")
    dooq("keygen", "keys", "--agent", "near", "--agent", "far")
    contact = ("--coordinator", network.addresses["lab"] + ":7447")
    means = ("--listen", "0.0.0.0:7447", "--lanes", 3, "--checkpoint-every", 1, "--out", "out")
    processes = [
        start("lab", "coordinator", *JOB, *means, "--keys", "keys"),
        start("worlds", "env-server", *contact, "--keys", "keys"),
        start("near", "agent", *contact, "--keys", "keys/near", "--seat", "river"),
        start("near", "agent", *contact, "--keys", "keys/near", "--seat", "fire"),
        start("far", "agent", *contact, "--keys", "keys/far", "--seat", "both"),
    ]
    await_checkpoint(dooq.folder / "out")
    status = network.call("near", DOOQ, "status", *contact, "--keys", dooq.folder / "keys/near")
    row = re.search(rf"both +joined +{network.addresses['far']} +([\d.,]+) ms", status)
    assert float(row[1].replace(",", "")) > 2, "the link is not delayed"

    for machine in ("worlds", "far"):
        network.drop(machine, "partition")
    time.sleep(10)
    for machine in ("worlds", "far"):
        assert network.mend(machine, "partition") > 0

    logs = [await_exit(process) for process in processes]
    assert "going back" not in logs[0]
    assert sum(network.mend(machine, "loss") for machine in MACHINES) > 0
    assert Results(dooq.folder / "out").csv_bytes() == dooq.run(*JOB).csv_bytes()

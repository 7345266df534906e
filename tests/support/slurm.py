"""A real Slurm with two nodes, on loopback, that shares nothing with any other on the machine."""

import contextlib
import os
import socket
import subprocess
import tempfile
from pathlib import Path

from support.containers import call, require_root
from support.driver import wait_until

SETTINGS = """
ClusterName=test
SlurmctldHost=localhost
SlurmctldPort={ports[0]}
SlurmUser=root
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
# A requeued job waits until its old credential has expired.
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/%n.pid
SlurmdSpoolDir={folder}/%n
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=900
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
MessageTimeout=60
MailProg=/bin/true
NodeName=node1 NodeHostname=localhost CPUs=1 RealMemory=1000 Port={ports[1]}
NodeName=node2 NodeHostname=localhost CPUs=1 RealMemory=1000 Port={ports[2]}
PartitionName=batch Nodes=ALL Default=YES PriorityTier=1
PartitionName=urgent Nodes=ALL PriorityTier=2
"""


class Cluster:
    """Calling it runs one of Slurm's commands."""

    def __init__(self, folder):
        self.environment = {**os.environ, "SLURM_CONF": str(folder / "slurm.conf")}

    def __call__(self, *command, **options):
        return call(*command, env=self.environment, **options).strip()

    def jobs(self, *selection):
        return self("squeue", "--noheader", "--array", "--format=%i", *selection).split()

    def drain(self, seconds=300):
        wait_until(lambda: not self.jobs(), seconds, pause=0.3)

    def clear(self):
        if jobs := self.jobs():
            self("scancel", *jobs)
        self.drain()


def _free_ports(count):
    with contextlib.ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]


@contextlib.contextmanager
def _daemon(cluster, *command):
    # Slurm's daemons listen on the address of the host's name, so each gets the name localhost.
    renamed = ["unshare", "--uts", "sh", "-c", 'hostname localhost && exec "$@"', "sh"]
    with subprocess.Popen([*renamed, *command], env=cluster.environment) as process:
        try:
            yield
        finally:
            process.terminate()


@contextlib.contextmanager
def start_cluster():
    require_root("munged", "slurmctld", "slurmd", "sbatch")
    with contextlib.ExitStack() as stack:
        # munged insists on a socket that everyone can reach, which pytest's folders do not allow.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dooq-slurm-")))
        folder.chmod(0o755)
        (folder / "slurm.conf").write_text(SETTINGS.format(folder=folder, ports=_free_ports(3)))
        # Nothing here uses cgroups, but slurmd would ask systemd for one of version 2.
        (folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
        call("mungekey", "--create", f"--keyfile={folder}/munge.key-file")
        cluster = Cluster(folder)
        files = [
            f"--{name}={folder}/munge.{name}" for name in ("key-file", "pid-file", "seed-file")
        ]
        stack.enter_context(
            _daemon(cluster, "munged", "--foreground", f"--socket={folder}/munge.socket", *files)
        )
        wait_until((folder / "munge.socket").exists)
        stack.enter_context(_daemon(cluster, "slurmctld", "-D"))
        for node in ("node1", "node2"):
            stack.enter_context(_daemon(cluster, "slurmd", "-D", "-N", node))
        idle = ("sinfo", "--noheader", "--partition=batch", "--format=%D %t")
        wait_until(lambda: cluster(*idle, status=None) == "2 idle", pause=0.3)
        stack.callback(cluster.clear)
        yield cluster

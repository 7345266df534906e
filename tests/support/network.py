"""Machines made of network namespaces. Their bridge has its own, so the host is untouched."""

import os
import subprocess
from contextlib import ExitStack

from support.containers import call
from support.driver import wait_until


class Network(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self._prefix = f"dooq-{os.getpid()}-"
        self.addresses = {}

    def add_switch(self):
        self._add_namespace("switch")
        self._add_bridge("lan")

    def add_machine(self, name, delay=None):
        """`delay` is MS+JITTER in each direction."""
        self._add_namespace(name)
        self.addresses[name] = address = f"10.77.0.{len(self.addresses) + 1}"
        self._link(
            "add", name, "type", "veth", "peer", "name", "eth0", "netns", self._prefix + name
        )
        self._link("set", name, "up", "master", self._add_delay(name, delay) if delay else "lan")
        self.call(name, "ip", "address", "add", f"{address}/24", "dev", "eth0")
        for device in ("lo", "eth0"):
            self.call(name, "ip", "link", "set", device, "up")

    def inside(self, name):
        """What to put before a command in order to run it on a machine."""
        return ("ip", "netns", "exec", self._prefix + name)

    def call(self, name, *command, **options):
        return call(*self.inside(name), *command, **options)

    def drop(self, name, table, condition=""):
        """Drops the packets that come to a machine and meet an nftables condition."""
        chain = f'type filter hook input priority 0; iifname "eth0" {condition} counter drop;'
        self.call(name, "nft", "-f", "-", input=f"table ip {table} {{ chain c {{ {chain} }}; }}\n")

    def mend(self, name, table):
        """Ends a `drop`, and returns the number of packets that it took."""
        words = self.call(name, "nft", "list", "table", "ip", table).split()
        self.call(name, "nft", "delete", "table", "ip", table)
        return int(words[words.index("packets") + 1])

    def _add_namespace(self, name):
        call("ip", "netns", "add", self._prefix + name)
        self.callback(call, "ip", "netns", "delete", self._prefix + name)

    def _link(self, *arguments):
        self.call("switch", "ip", "link", *arguments)

    def _add_bridge(self, name):
        self._link("add", name, "up", "type", "bridge")

    def _add_delay(self, name, delay):
        """Returns a bridge that reaches the others through wirefilter, which needs no netem."""
        bridge, near, far = (f"{name}-{part}" for part in ("br", "a", "b"))
        self._add_bridge(bridge)
        for tap, master in ((near, bridge), (far, "lan")):
            self.call("switch", "ip", "tuntap", "add", tap, "mode", "tap")
            self._link("set", tap, "up", "master", master)
        hub = self._folder / name
        self._start("vde_switch", "--hub", "--tap", near, "--sock", hub)
        wait_until((hub / "ctl").exists)
        self._start("wirefilter", "-v", f"{hub}:tap://{far}", "-d", delay)
        return bridge

    def _start(self, *command):
        # Both programs end when their standard input does.
        process = subprocess.Popen(
            [*self.inside("switch"), *command], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
        self.enter_context(process)
        self.callback(process.kill)

"""Turns the server's requests into calls of a user's agents, and their answers into replies."""

import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from dooq import agent_pb2 as wire
from dooq._growth import Growth
from dooq._lanes import Lanes
from dooq._subscription import Subscription
from dooq.errors import describe
from dooq.seat import Seat
from dooq.trajectory import Trajectory

_CHUNK_BYTES = 1 << 20


@dataclass
class _Trial:
    ticket: int
    brief: wire.Brief
    delivered: int = 0  # Entries of its log.


class Responder:
    def __init__(
        self,
        welcome: wire.Welcome,
        make_lanes: Callable[[int, int], Lanes],
        subscription: Subscription,
        saves: bool,
    ) -> None:
        self._welcome = welcome
        self._make_lanes = make_lanes
        self._subscription = subscription
        self._saves = saves
        self._tried_to_save = False
        self._growth = Growth()
        self._number = 0
        self._reply = b""
        self._reset(0)

    def respond(self, data: bytes) -> bytes | None:
        """The reply to send, if any. A fault of the user's code becomes the reply's error."""
        request = wire.Request.FromString(data)
        if request.number == self._number:
            return self._reply
        reply = wire.Reply(number=request.number)
        try:
            if not self._handle(request, reply):
                return None
        except Exception as error:
            reply.error = describe(error)
        self._number, self._reply = request.number, reply.SerializeToString()
        return self._reply

    def _handle(self, request: wire.Request, reply: wire.Reply) -> bool:
        if request.lanes:
            self._reset(request.lanes)
        for lane in request.ends:
            self._end(lane)
        for begin in request.begins:
            self._begin(begin)
        for due in request.due:
            if not self._deliver(due):
                return False
        if rows := request.rows:
            self._lanes.step(rows, reply)
            for size in reply.sizes:
                size.bytes = self._growth.bytes() // len(self._trials)
        if request.HasField("save"):
            self._save(request.save, reply)
        if request.HasField("restore"):
            part = request.restore
            self._restored.setdefault(part.lane, bytearray())[part.offset :] = part.chunk
        return True

    @cached_property
    def _seats(self) -> dict[int, tuple[wire.Brief, Seat]]:
        return {brief.variant: (brief, Seat(brief)) for brief in self._welcome.briefs}

    def _reset(self, count: int) -> None:
        self._lanes = self._make_lanes(count, self._welcome.row_words)
        self._trials: dict[int, _Trial] = {}
        self._restored: dict[int, bytearray] = {}
        self._saved: bytes | None = None
        self._subscription.logs.clear()

    def _end(self, lane: int) -> None:
        if trial := self._trials.pop(lane, None):
            self._subscription.logs.pop(trial.ticket, None)
        self._lanes.due.pop(lane, None)
        self._lanes.end(lane)

    def _begin(self, begin: wire.Begin) -> None:
        brief, seat = self._seats[begin.variant]
        trial = self._trials[begin.lane] = _Trial(begin.ticket, brief)
        self._subscription.logs[begin.ticket] = {}
        if begin.restored:
            trial.delivered, due, state = pickle.loads(self._restored.pop(begin.lane))
            self._lanes.restore(begin.lane, seat, begin.seed, state)
        else:
            due = list(seat.given)
            self._lanes.begin(begin.lane, seat, begin.seed)
        if due:
            self._lanes.due[begin.lane] = due
        # The user hears of an agent that cannot be pickled now, and not at the first checkpoint.
        if not self._tried_to_save:
            self._tried_to_save = True
            self._pickle(begin.lane)

    def _deliver(self, due: wire.Due) -> bool:
        trial = self._trials[due.lane]
        while trial.delivered < due.count:
            entry = self._subscription.entry(trial.ticket, trial.delivered, due.count)
            if entry is None:
                return False
            if (entry.world_index, entry.seat) != (trial.brief.world_index, trial.brief.seat):
                self._lanes.due.setdefault(due.lane, []).append(Trajectory.parse(entry.trajectory))
            trial.delivered += 1
        return True

    def _pickle(self, lane: int) -> bytes | None:
        if not self._saves:
            return None
        state = self._trials[lane].delivered, self._lanes.due.get(lane), self._lanes.save(lane)
        try:
            return pickle.dumps(state, pickle.HIGHEST_PROTOCOL)
        except Exception as error:
            self._saves = False
            print(
                f"warning: agent '{self._welcome.seat}' cannot save, so unfinished trials start "
                f"again after a fault: {error}",
                file=sys.stderr,
            )
            return None

    def _save(self, save: wire.Save, reply: wire.Reply) -> None:
        if save.offset == 0:
            self._saved = self._pickle(save.lane)
        if self._saved is None:
            return
        reply.saved.size = len(self._saved)
        reply.saved.chunk = self._saved[save.offset : save.offset + _CHUNK_BYTES]
        if save.offset + _CHUNK_BYTES >= len(self._saved):
            self._saved = None

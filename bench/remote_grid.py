"""A grid world behind dm_env_rpc, in a process of its own. It prints its port."""

from collections.abc import Iterator
from concurrent import futures
from typing import Any

import grpc
import numpy as np
from dm_env_rpc.v1 import dm_env_rpc_pb2 as pb
from dm_env_rpc.v1 import dm_env_rpc_pb2_grpc, tensor_utils

SIDE = 10
MOVES = np.array([[0, 1], [1, 0], [0, -1], [-1, 0]])


class Grid(dm_env_rpc_pb2_grpc.EnvironmentServicer):  # type: ignore[misc]
    """Each request moves one walker for each action in it, so a client can batch."""

    def Process(self, requests: Iterator[Any], context: Any) -> Iterator[Any]:
        cells = np.zeros((1, 2), np.int64)
        for request in requests:
            actions = tensor_utils.unpack_tensor(request.step.actions[1])
            cells = np.clip(cells + MOVES[actions], 0, SIDE - 1)
            response = pb.EnvironmentResponse()
            response.step.state = pb.EnvironmentStateType.RUNNING
            # int8 tensors travel as bytes, the quickest form.
            response.step.observations[1].CopyFrom(tensor_utils.pack_tensor(cells.astype(np.int8)))
            yield response


if __name__ == "__main__":
    server = grpc.server(futures.ThreadPoolExecutor(max_workers=1))
    dm_env_rpc_pb2_grpc.add_EnvironmentServicer_to_server(Grid(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    print(port, flush=True)
    server.wait_for_termination()

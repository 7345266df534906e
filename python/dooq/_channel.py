"""Frames over a local socket, as net/channel.h has them: a 32-bit length, then the bytes."""

import socket


class Channel:
    def __init__(self, end: socket.socket) -> None:
        self._socket = end
        self._reader = end.makefile("rb")

    def send(self, frame: bytes) -> None:
        self._socket.sendall(len(frame).to_bytes(4, "little") + frame, socket.MSG_NOSIGNAL)

    def receive(self) -> bytearray:
        """Raises EOFError if the other side has gone."""
        header = self._reader.read(4)
        frame = bytearray(int.from_bytes(header, "little"))
        if len(header) < 4 or self._reader.readinto(frame) < len(frame):
            raise EOFError
        return frame

    def close(self) -> None:
        self._reader.close()
        self._socket.close()

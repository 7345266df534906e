"""Shows how many lanes hide a network's delay, which a relay on loopback adds."""

import asyncio
import socket

from timing import DOOQ, new_folder, print_header, print_row, read_run

# Episodes cut off this early keep every lane busy in every cycle.
JOB = "goldmine", "--variant=dooq", "--set=world.max_steps=20", "--set=evaluate_every=0"
LANES = 1, 16, 256, 1024
ROUND_TRIPS_MS = 0, 2, 10
EPISODES = 50


def free_ports(count: int) -> int:
    """The first of `count` ports in a row, below those that the kernel hands out."""
    for first in range(20_000, 30_000, count):
        try:
            for port in range(first, first + count):
                socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return first
    raise OSError("no free ports")


async def forward(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
    loop = asyncio.get_running_loop()
    try:
        while data := await reader.read(1 << 20):
            loop.call_later(delay, writer.write, data)
    except ConnectionError:
        pass
    finally:
        writer.close()


async def measure(lanes: int, round_trip: float) -> float:
    port, folder = free_ports(4), new_folder()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            back, onward = await asyncio.open_connection("127.0.0.1", port + 2)
        except ConnectionRefusedError:  # The server has finished.
            writer.close()
            return
        await asyncio.gather(forward(reader, onward, 0), forward(back, writer, round_trip))

    size = f"--trials={lanes}", f"--lanes={lanes}", f"--set=episodes={EPISODES}"
    join = f"--coordinator=127.0.0.1:{port}"
    commands = [
        ("coordinator", *JOB, *size, f"--listen=127.0.0.1:{port}", f"--out={folder}"),
        ("env-server", join, f"--listen=127.0.0.1:{port + 2}", f"--advertise=127.0.0.1:{port + 3}"),
        *[("agent", join)] * 3,
    ]
    async with await asyncio.start_server(relay, "127.0.0.1", port + 3):
        processes = [
            await asyncio.create_subprocess_exec(
                DOOQ, *command, "--quiet", stdout=asyncio.subprocess.DEVNULL
            )
            for command in commands
        ]
        if any([await process.wait() for process in processes]):
            raise RuntimeError("a process failed")
    return read_run(folder).rate


def main() -> None:
    print_header("Round trip added", *(f"Lanes: {lanes:,}" for lanes in LANES))
    for milliseconds in ROUND_TRIPS_MS:
        rates = [asyncio.run(measure(lanes, milliseconds / 1000)) for lanes in LANES]
        print_row([f"{milliseconds} ms", *(f"{rate:,.0f}" for rate in rates)])


if __name__ == "__main__":
    main()

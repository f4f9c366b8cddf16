"""beside_dxc.py TOOLS PROGRAM: the CPU milliseconds of PROGRAM and of DXC on each real HLSL shader, as JSON."""

import json
import os
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])

from hlsl import Shader, shaders  # noqa: E402
from hlsl_speed import ROUNDS, dxc_time, process_time  # noqa: E402
from workspace import unpacked  # noqa: E402


def milliseconds(program: str, shader: Shader, start_up: float) -> dict[str, float] | None:
    command = [program, "dxc", *shader.arguments, shader.file, "-Fo", os.devnull]
    ours, theirs = zip(*((process_time(*command), dxc_time(shader)) for _ in range(ROUNDS)))
    return None if None in ours + theirs else {"native": 1000 * (min(ours) - start_up), "dxc": 1000 * min(theirs)}


def main(program: str) -> None:
    start_up = min(process_time(program, "--version") for _ in range(20))
    samples = (shader for shader in shaders(None, unpacked("hlsl")) if "samples/" in shader.name)
    print(json.dumps({shader.name: milliseconds(program, shader, start_up) for shader in samples}), flush=True)


main(sys.argv[2])
os._exit(0)  # DXC can hang as it shuts down.

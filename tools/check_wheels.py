"""Asks pip whether requirements.txt installs from wheels on each system and Python: python tools/check_wheels.py

Give words to check only some, such as `macos 3.15`. Each takes 20 seconds with a recent pip.
"""

import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

REQUIREMENTS = Path(__file__).parents[1] / "requirements.txt"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
_GLIBCS = (*(f"manylinux_2_{minor}" for minor in range(28, 16, -1)), "manylinux2014", "manylinux1")
_NAMES = {"win32": "Windows", "darwin": "Darwin", "linux": "Linux"}
# --platform chooses wheels only: pip would still read markers as this computer's.
_PIP_AS_IF_THERE = """
import sys
from pip._internal.cli.main import main
from pip._vendor.packaging import markers
here = markers.default_environment()
markers.default_environment = lambda: here | {!r}
sys.exit(main(sys.argv[1:]))
"""
SYSTEMS = {
    "windows-x64": ("win32", "AMD64", "", ["win_amd64"]),
    "macos-13-intel": ("darwin", "x86_64", "Darwin Kernel Version 22.6.0", ["macosx_13_0_x86_64"]),
    "macos-13-arm": ("darwin", "arm64", "Darwin Kernel Version 22.6.0", ["macosx_13_0_arm64"]),
    "macos-14-arm": ("darwin", "arm64", "Darwin Kernel Version 23.6.0", ["macosx_14_0_arm64"]),
    "linux-x64": ("linux", "x86_64", "", [f"{glibc}_x86_64" for glibc in _GLIBCS]),
    "linux-arm": ("linux", "aarch64", "", [f"{glibc}_aarch64" for glibc in _GLIBCS]),
}


def outcome(system: str, python: str, folder: str) -> str:
    name, machine, version, tags = SYSTEMS[system]
    there = {"sys_platform": name, "platform_machine": machine, "platform_version": version, "python_version": python}
    there |= {
        "python_full_version": f"{python}.0",
        "platform_system": _NAMES[name],
        "os_name": "nt" if name == "win32" else "posix",
    }
    lines = [line for line in REQUIREMENTS.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    wanted = [line.partition(";")[0] for line in lines if not (m := Requirement(line).marker) or m.evaluate(there)]
    # `download`, as the dry run of `install` holds each package to this computer's Python.
    command = [sys.executable, "-c", _PIP_AS_IF_THERE.format(there), "download", "--quiet", f"--dest={folder}"]
    command += ["--only-binary=:all:", f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
    done = subprocess.run([*command, *wanted], capture_output=True)
    if done.returncode:
        return "FAILS: " + done.stderr.decode(errors="replace").strip().splitlines()[-1]
    return "installs" + ", without the built-in models" * all("onnxruntime" not in line for line in wanted)


if __name__ == "__main__":
    failed = False
    with tempfile.TemporaryDirectory() as folder:  # one for all, as most wheels suit every system
        for system, python in product(SYSTEMS, PYTHONS):
            if all(word in f"{system} {python}" for word in sys.argv[1:]):
                print(f"{system} {python}: {(said := outcome(system, python, folder))}", flush=True)
                failed |= said.startswith("FAILS")
    sys.exit(failed)

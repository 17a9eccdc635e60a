#!/usr/bin/env python3
"""Sets Redraft up in .venv, with nothing but Python, and starts it.

python3 run.py [--port N]      open the app
python3 run.py test [ARGS]     run the tests
python3 run.py setup [--ocr]   only install, test tools included; --ocr adds the reading of scans
python3 run.py bench [NAME]    run the benchmarks
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
FAILED = (
    "The reason is above. If it speaks of a connection, check the internet and run this again. If a package has no "
    "matching version or could not be built, delete the folder .venv and start Redraft with Python 3.13."
)


def why_not_here() -> str:
    """What this Python or computer lacks, if that is known. Some packages come ready-built only for certain ones."""
    if sys.version_info >= (3, 16):
        return "Some packages are not yet made for this Python. Install Python 3.13 and start Redraft with that."
    if sys.maxsize < 2**32 or sysconfig.get_platform() == "win-arm64":
        return "Redraft needs a 64-bit Python, and on Windows the x64 one, which also runs on Arm computers."
    mac = platform.mac_ver()[0].partition(".")[0]
    if mac.isdigit() and int(mac) < 13:
        return "Redraft needs macOS 13 or newer. Update macOS, or use a hosted Redraft in your browser."
    library, version = platform.libc_ver()
    if sys.platform == "linux" and (library != "glibc" or tuple(map(int, version.split(".")[:2])) < (2, 28)):
        return "Redraft needs a Linux with glibc 2.28 or newer, such as Debian 10. Its Docker image runs on others."
    return ""


def install(requirements: str) -> None:
    """Does nothing when the same list was installed before."""
    wanted = hashlib.sha256((ROOT / "requirements.txt").read_bytes() + (ROOT / requirements).read_bytes()).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if not PYTHON.exists() or subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL):
        print("Making a private Python environment in .venv ...", flush=True)
        if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
            sys.exit("Python could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv")
    print(f"Installing {requirements}. The first time takes a few minutes ...", flush=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-r", requirements], cwd=ROOT):
        sys.exit(f"The installation failed. {why_not_here() or FAILED}")
    stamp.write_text(wanted)


def launch(*arguments: str) -> int:
    os.chdir(ROOT)
    if os.name == "posix":
        os.execv(PYTHON, [str(PYTHON), *arguments])  # so that Ctrl+C and a kill reach the app itself
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the child too, which needs time to end
    return subprocess.call([PYTHON, *arguments])


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit("Redraft needs Python 3.11 or newer: https://www.python.org/downloads/")
    command, rest = (arguments[0], arguments[1:]) if arguments else ("", [])
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    serves = not command or command.startswith("-")
    if not (serves or command in ("test", "bench") or (command == "setup" and rest in ([], ["--ocr"]))):
        print(__doc__, file=sys.stderr)
        return 2
    if serves:
        install("requirements.txt")
        return launch("-m", "agents", "serve", *arguments)
    install("requirements-dev.txt")
    if command == "test":
        return launch("-m", "pytest", *(rest or ["--numprocesses=2", "--dist=loadfile", "-m", "not slow"]))
    if command == "bench":
        return launch("-m", "benchmarks", *rest)
    if rest:
        install("requirements-ocr.txt")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

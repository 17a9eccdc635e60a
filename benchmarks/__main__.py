"""`python3 run.py bench [NAME] [ARGS]`. Each benchmark runs in its own process and ends with one JSON line."""

import subprocess
import sys

SIDE_BY_SIDE = ("engine", "start", "scale", "loop")
OTHERS = ("quality", "latency", "load", "kills", "retrieval", "routing", "database")


def main(arguments: list[str]) -> int:
    if arguments and arguments[0] not in SIDE_BY_SIDE + OTHERS:
        print(f"Choose one of: {', '.join(SIDE_BY_SIDE + OTHERS)}.", file=sys.stderr)
        return 2
    names = arguments[:1] or SIDE_BY_SIDE
    return max(subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *arguments[1:]]) for name in names)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

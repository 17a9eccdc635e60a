"""The child process: llama.cpp's server on loopback, for as long as its standard input stays open.

The system closes that pipe however the parent ends, so the server cannot outlive it.
"""

import json
import os
import sys


def main() -> None:
    import xllamacpp

    asked = json.loads(sys.stdin.readline())
    params = xllamacpp.CommonParams()
    params.model.path = asked["path"]
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [asked["key"]]
    params.ui = params.endpoint_slots = params.warmup = False
    params.n_ctx, params.n_parallel = asked["context"], 1
    params.cache_ram_mib = asked["prompt_cache_mib"]
    params.n_batch = params.n_ubatch = 256  # a cancelled call is noticed between batches
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = asked["threads"]
    params.sse_ping_interval = -1
    server = xllamacpp.Server(params)
    print(f"\nlistening {server.listening_address}", flush=True)
    os.read(0, 1)  # only now: on Windows, loading a library hangs while another thread reads this pipe
    os._exit(0)


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(1)

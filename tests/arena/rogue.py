"""An engine that misbehaves when it is asked to move: `rogue.py PROTOCOL VICE [MARK]`.

It starts a child that ignores everything, and adds both process ids to the file MARK.
"""

import os
import subprocess
import sys
import time

protocol, vice, *mark = sys.argv[1:]
if mark:
    sleep = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
    child = subprocess.Popen(sleep, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with open(mark[0], "a") as file:  # noqa: PTH123
        print(os.getpid(), child.pid, file=file)


def misbehave(reply):
    if vice == "crash":
        sys.exit("out of cheese\x1b[2J")
    if vice == "hang":
        time.sleep(600)
    while vice in ("flood", "endless-line"):
        sys.stdout.write("chatter " * 1000 if vice == "endless-line" else "chatter\n")
    print(reply.format(vice), flush=True)


for line in sys.stdin:
    word = line.split()[0]
    if word == "ping":
        print(line.replace("ping", "pong"), flush=True)
    elif word in ("RED", "BLUE"):
        rows = ["FB8sB479B8", "BB31555583", "6724898974", "967B669999"]
        rows = ["oops"] * 4 if vice == "bad-setup" else rows[:: 1 if word == "RED" else -1]
        print(*rows, sep="\n", flush=True)
        misbehave("{}")
    elif word in ("go", "genmove"):
        misbehave("=== {}" if word == "go" else "= {}\n")
    elif protocol == "gtp":
        print("=\n", flush=True)

"""The parallel search, in the manner of ABDADA.

Every thread searches the same tree, and shows the others the tasks on its path. A thread postpones
a move that another is busy with, so they spread over the moves of a position. The first to finish
a task recalls the threads that are still inside it, and they find its result in the table.
"""

from outflank.native.intrinsics import atomic_load, atomic_store, pointer, struct_at
from outflank.native.kernels import inline
from outflank.native.threads import should_stop
from outflank.native.types import U64, uint64
from outflank.othello.champion.worker import MAX_PLY, Worker

STOPPED = -1
"""`unwind_to` when the whole search is over."""
_WORKER = Worker.dtype
_WORKER_BYTES = Worker.dtype.itemsize


@inline
def task_of(key: U64, draft: int, alpha: int, beta: int) -> U64:
    """Name one question about one position."""
    return key ^ uint64(draft << 32 ^ (alpha & 0xFFFF) << 16 ^ beta & 0xFFFF)


@inline
def _thread(worker: Worker, index: int) -> Worker:
    return struct_at(worker.workers + uint64(index * _WORKER_BYTES), _WORKER)


@inline
def begin(worker: Worker, ply: int, task: U64) -> None:
    atomic_store(pointer(worker.path, ply), task)


@inline
def is_taken(worker: Worker, ply: int, task: U64) -> bool:
    """Tell whether another thread is busy with a task."""
    for index in range(worker.threads):
        if atomic_load(pointer(_thread(worker, index).path, ply)) == task:
            return True
    return False


@inline
def leave(worker: Worker, ply: int) -> None:
    atomic_store(pointer(worker.path, ply), uint64(0))


@inline
def finish(worker: Worker, ply: int, task: U64) -> None:
    """Leave a task whose result is in the table, and recall the other threads from it."""
    leave(worker, ply)
    for index in range(worker.threads):
        other = _thread(worker, index)
        if atomic_load(pointer(other.path, ply)) == task:
            atomic_store(pointer(other.recall, 0), min(ply, atomic_load(pointer(other.recall, 0))))


@inline
def poll(worker: Worker, ply: int) -> None:
    """Take note of a recall, the stop flag or the node limit.

    Only here, on its own thread, does `unwind_to` fall, so a result that was abandoned can never
    be mistaken for a finished one.
    """
    recall = atomic_load(pointer(worker.recall, 0))
    if recall < MAX_PLY:
        atomic_store(pointer(worker.recall, 0), MAX_PLY)
        if recall < ply:  # or it concerns a task that we have left already
            worker.unwind_to = min(worker.unwind_to, recall)
    if worker.nodes >= worker.node_limit or should_stop(worker.stop):
        worker.unwind_to = STOPPED


@inline
def is_abandoned(worker: Worker, ply: int) -> bool:
    """Tell whether the search at this ply has been given up."""
    return worker.unwind_to < ply


@inline
def restarts(worker: Worker, ply: int) -> bool:
    """End the unwinding if it has reached its ply, and tell whether it has."""
    if worker.unwind_to != ply:
        return False
    worker.unwind_to = MAX_PLY
    return True

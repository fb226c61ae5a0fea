from contextlib import contextmanager
from unittest import mock

import trio


@contextmanager
def threads_inline(seconds=0):
    """A virtual clock does not wait for threads, so their work is done on the spot."""

    async def run_sync(function, *args, **_):
        await trio.lowlevel.checkpoint_if_cancelled()
        with trio.CancelScope(shield=True):
            await trio.sleep(seconds)
        return function(*args)

    with mock.patch.object(trio.to_thread, "run_sync", run_sync):
        yield

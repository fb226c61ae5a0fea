"""Several trio programs on one virtual timeline, each with a clock of its own.

Each program is a `trio.run` in its own thread, and only one thread runs at a time: the one whose
next timer or delivery is earliest. So a seed repeats exactly, and a program can be frozen with its
memory intact, as a stopped process or a sleeping laptop is.
"""

import heapq
import math
import os
import threading
from itertools import count

import trio


class Timeline:
    def __init__(self):
        self.now = 0.0
        self.programs = []
        self.current = None
        self.errors = []

    def run(self, main):
        """Runs `main` as the first program, until it and all that it started have ended."""
        ended = threading.Event()

        async def run_then_stop_the_rest():
            try:
                await main()
            finally:
                for program in self.programs[1:]:
                    program.kill()

        self._on_empty = ended.set
        self.start(run_then_stop_the_rest, os.environ["PEAR_UNO_HOME"])
        self.hand_on()
        ended.wait()
        if self.errors:
            raise self.errors[0]

    def start(self, main, home):
        self.programs.append(program := Program(self, main, home))
        return program

    def hand_on(self):
        """Lets the next program run. Gives it, or None when none is left."""
        if not self.programs:
            return self._on_empty()
        program = min(self.programs, key=Program.wakes_at)
        self.now = max(self.now, program.wakes_at())
        if program is not self.current:
            self.current = program
            os.environ["PEAR_UNO_HOME"] = program.home
            program.turn.release()
        return program


class Program(trio.abc.Clock):
    def __init__(self, timeline, main, home):
        self.home = home
        self.turn = threading.Lock()  # Held until it is this program's turn to run.
        self.turn.acquire()
        self.frozen_at = None
        self.killed = False
        self.timeline = timeline
        self._lag = 0.0  # How far this clock is behind the timeline.
        self._deadline = -math.inf
        self._calls = []
        self._order = count()
        self._scope = trio.CancelScope()
        threading.Thread(target=self._run, args=(main,), daemon=True).start()

    @property
    def now(self):
        return self.timeline.now

    def call(self, function, after=0.0):
        """Runs `function` inside this program."""
        heapq.heappush(self._calls, (self.timeline.now + after, next(self._order), function))

    def freeze(self):
        self.frozen_at = self.timeline.now

    def thaw(self, clock_moved):
        if not clock_moved:
            self._lag += self.timeline.now - self.frozen_at
        self.frozen_at = None

    def kill(self):
        """It unwinds in no time. Whoever kills it must discard what it writes and sends."""
        self.killed, self.frozen_at, self._calls = True, None, []
        self.call(self._scope.cancel)

    def wakes_at(self):
        if self.frozen_at is not None:
            return math.inf
        return min(self._deadline + self._lag, self._calls[0][0] if self._calls else math.inf)

    def start_clock(self):
        pass

    def current_time(self):
        return self.timeline.now - self._lag + 1e-9

    def deadline_to_sleep_time(self, deadline):
        """Trio asks this when every task is waiting, which is when another program may run."""
        if self._scope.cancel_called:
            if deadline < math.inf:
                # A little past it, or rounding could leave the clock just short for ever.
                self._lag -= max(deadline - self.current_time(), 0) + 1e-9
            return 0
        self._deadline = deadline
        if self.timeline.hand_on() is not self:
            self.turn.acquire()
        while self._calls and self._calls[0][0] <= self.timeline.now:
            heapq.heappop(self._calls)[2]()
        return 0

    def _run(self, main):
        async def run_until_killed():
            with self._scope:
                try:
                    await main()
                finally:
                    self._scope.cancel()

        self.turn.acquire()
        try:
            trio.run(run_until_killed, clock=self)
        except BaseException as error:
            self.timeline.errors.append(error)
        self.timeline.programs.remove(self)
        self.timeline.hand_on()

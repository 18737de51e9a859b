"""The figures that the benchmark reports, and the helpers that take their samples."""

import time
from collections.abc import Callable
from statistics import median, quantiles
from typing import NamedTuple


class Pair(NamedTuple):
    """Samples of two things, and the bound that the ratio of their medians should keep to."""

    work: str
    beside: str
    unit: str
    ours: list[float]
    theirs: list[float]
    at_least: float | None = None
    at_most: float | None = None
    most_more: float | None = None  # a bound on the difference of the medians instead

    def __str__(self) -> str:
        ratio = median(self.ours) / median(self.theirs)
        more = median(self.ours) - median(self.theirs)
        beyond = f"; {_figure(more)} {self.unit} more{_against(more, None, self.most_more)}"
        return (
            f"{self.work}: {_summary(self.ours, self.unit)}\n"
            f"  beside {self.beside}: {_summary(self.theirs, self.unit)}\n"
            f"  ratio {_figure(ratio)}{_against(ratio, self.at_least, self.at_most)}"
            f"{beyond if self.most_more else ''}"
        )


class Amount(NamedTuple):
    """One figure that has no yardstick, such as an amount of memory, and any bound on it."""

    what: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        bound = _against(self.value, self.at_least, self.at_most)
        return f"{self.what}: {_figure(self.value)} {self.unit}{bound}"


class Cost(NamedTuple):
    """What one request took: its worker's CPU time, the time in all, and the worker's peak."""

    cpu_seconds: float
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        cpu, seconds, megabytes = self
        return f"{cpu:.2f} s of CPU, {seconds:.2f} s in all, {megabytes:.0f} MB"


class Growth(NamedTuple):
    """The cost of a request at two sizes. If it follows the size, the CPU's ratio is 2 or less."""

    work: str
    with_key: bool
    half: Cost
    whole: Cost

    def __str__(self) -> str:
        # Linux counts CPU time in hundredths of a second, so small ratios mean nothing.
        ratio = self.whole.cpu_seconds / max(self.half.cpu_seconds, 0.01)
        grew = f"; CPU ratio {ratio:.1f}" if self.half.cpu_seconds >= 0.1 else ""
        caller = "with a key" if self.with_key else "with no key"
        return f"{self.work}, {caller}{grew}\n  half:  {self.half}\n  whole: {self.whole}"


def in_turn(rounds: int, *works: Callable[[], float]) -> list[list[float]]:
    """Sample each piece of work in turn, so that a slow spell of the machine falls on all alike."""
    for work in works:
        work()  # To warm the caches.
    samples = [[work() for work in works] for _ in range(rounds)]
    return [list(each) for each in zip(*samples, strict=True)]


def rate(work: Callable[[], int]) -> Callable[[], float]:
    """Wrap work that says how much it did, so that it gives how much it does in a second."""

    def sample() -> float:
        began = time.perf_counter()
        return work() / (time.perf_counter() - began)

    return sample


def milliseconds(work: Callable[[], object]) -> Callable[[], float]:
    def sample() -> float:
        began = time.perf_counter()
        work()
        return (time.perf_counter() - began) * 1000

    return sample


def _summary(samples: list[float], unit: str) -> str:
    low, middle, high = map(_figure, quantiles(samples, method="inclusive"))
    return f"{middle} {unit} (quartiles {low} to {high}, of {len(samples)})"


def _against(value: float, at_least: float | None, at_most: float | None) -> str:
    if at_least is not None:
        return f"; at least {at_least:g}: {'met' if value >= at_least else 'NOT MET'}"
    if at_most is not None:
        return f"; at most {at_most:g}: {'met' if value <= at_most else 'NOT MET'}"
    return ""


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

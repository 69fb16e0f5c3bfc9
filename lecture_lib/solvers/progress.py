"""Tell the user how far long work has come."""

from collections.abc import Callable, Iterator

Progress = bool | Callable[[int, int], object]


def steps(total: int, progress: Progress, label: str) -> Iterator[int]:
    """range(total), with a bar after two seconds, or a call to progress(done, total) after each."""
    if callable(progress):
        for step in range(total):
            yield step
            progress(step + 1, total)
    else:
        from tqdm import tqdm

        yield from tqdm(range(total), label, leave=False, delay=2, disable=not progress)

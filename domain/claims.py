"""Checking the figures that a `settle` or a `close` claims against those that are due."""

from .events import Closed, Settled
from .moves import Close, Settle
from .refusal import Refusal


def as_claimed(claim: Settle | Close, event: Settled | Closed) -> Settled | Closed:
    """`event`, provided that the claim agrees with it."""
    if refusal := misclaim(claim, event):
        raise refusal
    return event


def misclaim(claim: Settle | Close, event: Settled | Closed) -> Refusal | None:
    """The refusal for a claim that disagrees with `event`, with `claimed` and `due`."""
    claimed, due = {}, {}
    for name, figure in vars(claim).items():
        if figure is None:
            continue
        right = getattr(event, name)
        if (tuple(sorted(figure)) if name in ("looed", "winners") else figure) != right:
            claimed[name], due[name] = figure, right
    if not claimed:
        return None
    subject = f"The settlement of hand {event.hand}" if isinstance(event, Settled) else "The close"
    differences = "; ".join(
        f"{name} is given as {_written(claimed[name])} but should be {_written(due[name])}"
        for name in claimed
    )
    detail = f"{subject} is wrong: {differences}."
    return Refusal("wrong_settlement", detail, claimed=claimed, due=due)


def _written(figure: object) -> str:
    return str(list(figure) if isinstance(figure, tuple) else figure)

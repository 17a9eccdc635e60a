"""Loads ahead of time what a process's first run would otherwise wait for."""

from ..access import policy
from . import memory


def warm_up() -> None:
    """It takes seconds. With an operator's model, the built-in ones wait for a visitor who picks them."""
    from ...models import small, wire
    from ...workflows import registry

    registry.steps()
    executes, offered = policy.number("CONCURRENCY") > 0, policy.operator_model()
    if executes and offered:
        wire.warm_up()
    memory.settle()
    if executes and not offered:
        small.warm_up()

"""The steps, tools and checks that a spec can name. A spec reaches no other code.

Stored specs use these names, so a name is never changed or removed. Each table loads on first use.
"""

from functools import cache

from ..engine import Condition, Step, Tool, exit_loop


@cache
def steps() -> dict[str, Step]:
    from . import cv_steps

    return {**cv_steps.STEPS}


@cache
def tools() -> dict[str, Tool]:
    return {tool.name: tool for tool in (exit_loop,)}


@cache
def checks() -> dict[str, Condition]:
    return {}

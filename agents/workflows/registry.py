"""The steps, tools and checks that a spec can name. A spec reaches no other code.

Stored specs use these names, so a name is never changed or removed. Each table loads on first use.
"""

from functools import cache

from ..engine import Condition, Step, Tool, exit_loop


@cache
def steps() -> dict[str, Step]:
    from .steps import cleaning, code, conversation, cv, database, design, documents, pictures, proofreading, stocks

    general: tuple[Step, ...] = (*proofreading.STEPS, *code.STEPS, *stocks.STEPS, *documents.STEPS, *database.STEPS)
    general += (*conversation.STEPS, *design.STEPS, *cleaning.STEPS, *pictures.STEPS)
    return {step.name: step for step in general} | cv.STEPS


@cache
def tools() -> dict[str, Tool]:
    from .steps import code, database, documents

    return {tool.name: tool for tool in (exit_loop, *code.TOOLS, *documents.TOOLS, *database.TOOLS)}


@cache
def checks() -> dict[str, Condition]:
    from .steps import cleaning, code

    return code.CHECKS | cleaning.CHECKS

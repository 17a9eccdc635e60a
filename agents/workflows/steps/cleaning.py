"""Steps of the table-cleaning loop. A version is a list of mends, so the table itself is stored once."""

from collections import Counter
from typing import Any

from pydantic import BaseModel

from ...engine import Context, Step, check
from ...errors import InputError, ModelError
from ..cleaning.rules import Rule, merge, profile
from ..data.sheets import Sheet


class Cleaning(BaseModel):
    text: str = "Nothing mended yet."
    mends: list[Any] = []


def profile_table(
    data: Sheet, context: Context, merge_spellings: bool = True, same_values: list[str] | None = None
) -> dict[str, Any]:
    """Work out the 'rules' of each column of 'data', and start a 'cleaning' of it."""
    from ..cleaning.proposals import values_in

    rules = profile(data, merge_spellings)
    for line in same_values or ():
        wrong, _, right = (part.strip() for part in line.partition("="))
        if not (wrong and right):
            raise InputError(f"Write '{line[:60]}' with an equals sign, like: NYC = New York")
        if not sum(
            merge(rule, values, wrong, right) for rule, values in zip(rules, values_in(data).values(), strict=True)
        ):
            context.notice(f"No cell holds '{wrong}', so that merge was not used.")
    context.say("\n".join(f"- {rule.words}" for rule in rules))
    return {"rules": rules, "cleaning": Cleaning()}


async def propose_rules(data: Sheet, rules: list[Rule], context: Context, ask_model: bool = False) -> dict[str, Any]:
    """If 'ask_model' is set, add a language model's merges and limits to the 'rules'."""
    from ..cleaning.proposals import take_proposals

    if ask_model:
        try:
            await take_proposals(data, rules, context)
            context.say("\n".join(f"- {rule.words}" for rule in rules))
        except ModelError as error:
            context.notice(f"Going on without a model's ideas. {error}")
    return {"rules": rules}


def validate_table(data: Sheet, rules: list[Rule], cleaning: Cleaning, context: Context) -> dict[str, Any]:
    """Review the 'cleaning' by the share of cells that keep the 'rules', and list what is 'mendable'."""
    from ..cleaning.mends import MENDS, WORDS, frame_of, left_over, mended

    frame, _ = mended(frame_of(data), rules, cleaning.mends)
    best, pending = mended(frame, rules, todo := [mend for mend in MENDS if mend not in cleaning.mends])
    left = left_over(best, rules)
    faulty = {(f.row, column) for f in (*pending, *left) for column in ([f.column] if f.column else data.columns)}
    counts = Counter(finding.why for finding in pending)
    gaps = [f"{why}: {count:,}" for why, count in counts.items()] + [f"Left for you: {len(left):,}"] * bool(left)
    context.say("\n".join(f"- {gap}" for gap in gaps) or "Every cell keeps the rules.")
    review = {"score": 1 - len(faulty) / max(frame.size, 1), "gaps": gaps}
    return {"review": review, "mendable": [mend for mend in todo if WORDS[mend] in counts]}


def mend_table(cleaning: Cleaning, mendable: list[Any], context: Context) -> dict[str, Any]:
    """Add all that is 'mendable' to the 'cleaning'."""
    from ..cleaning.mends import WORDS

    mends = [*cleaning.mends, *mendable]
    context.say("\n".join(f"- Mended: {WORDS[mend].lower()}" for mend in mendable) or "Nothing more can be mended.")
    return {"cleaning": Cleaning(text="\n".join(WORDS[mend] for mend in mends) or cleaning.text, mends=mends)}


def write_table(data: Sheet, rules: list[Rule], cleaning: Cleaning, context: Context) -> dict[str, Any]:
    """Carry out the 'cleaning', giving 'csv', each of the 'changes', and what is 'left'."""
    from ..cleaning.mends import MENDS, frame_of, left_over, mended, text_of
    from ..cleaning.writing import as_csv

    frame, changes = mended(frame_of(data), rules, cleaning.mends)
    best, pending = mended(frame, rules, set(MENDS) - set(cleaning.mends))
    left = [*pending, *left_over(best, rules)]
    context.say(f"Changes: {len(changes):,}. Left for you: {len(left):,}.")
    return {
        "csv": as_csv([data.columns, *frame.map(text_of).to_numpy().tolist()]),
        "changes": [change._asdict() for change in sorted(changes, key=lambda change: change.row)],
        "left": [{"row": f.row, "column": f.column, "value": f.before, "why": f.why} for f in left],
    }


STEPS = [
    Step(profile_table, writes=("rules", "cleaning"), title="Profile the table", thread=True),
    Step(propose_rules, writes="rules", title="Ask a model for ideas"),
    Step(validate_table, writes=("review", "mendable"), title="Check against the rules", thread=True),
    Step(mend_table, writes="cleaning", title="Mend the table"),
    Step(write_table, writes=("csv", "changes", "left"), title="Write the table", thread=True),
]
CHECKS = {"nothing_to_mend": check(lambda state: not state.get("mendable"), reason="Nothing more can be mended.")}

"""How often a model routes a request to the right one of several routes.

    python -m benchmarks.routing [FILE] [--model local] [--count 100]

FILE has a JSON object a line, with `text` and `domain`, from CLINC150 (clinc/oos-eval, CC BY 3.0). An equal number
is drawn from each of its ten domains, and each route has a description and two model-written examples.
With no FILE, a few requests go to the `support` workflow's three routes.
"""

import argparse
import asyncio
import json
import random
import time
from pathlib import Path

from agents import engine
from agents.cli.common import add_model_options, model_choice
from agents.errors import ModelError
from agents.models.choice import connect, host_key
from agents.workflows.assemble import assemble
from agents.workflows.catalog import load
from agents.workflows.nodes import AgentSpec, NodeSpec, RouterSpec, RouteSpec

_DOMAINS = {
    "banking": "bank accounts, balances, transfers, bills and transactions",
    "credit_cards": "credit cards, their limits, rates and rewards, and credit scores",
    "kitchen_and_dining": "recipes, cooking, nutrition and restaurants",
    "home": "music, shopping lists, to-do lists, reminders, the calendar, orders and the smart home",
    "auto_and_commute": "cars, fuel, tyres, traffic, directions and taxis",
    "travel": "flights, hotels, visas, luggage, exchange rates and translation",
    "utility": "the time, date, weather, alarms, timers, calls, texts, sums, spelling and definitions",
    "work": "pay, taxes, insurance, days off, pensions and meetings",
    "small_talk": "greetings, thanks, jokes, and questions about the assistant itself",
    "meta": "the assistant's settings, such as its name, voice and volume; yes, no, repeat or cancel",
}
_SUPPORT = {
    "Nothing happens when I press Save.": "technical",
    "I get error 502 on the sign-in page.": "technical",
    "Please send me last year's receipts.": "billing",
    "My card was debited after I cancelled.": "billing",
    "Where is your head office?": "general",
    "Are you hiring?": "general",
}
_EXAMPLES = {
    "banking": ["how much is in my current account", "pay my electricity bill"],
    "credit_cards": ["raise the limit on my mastercard", "is my credit rating good"],
    "kitchen_and_dining": ["how do i make pancakes", "book a table for two tonight"],
    "home": ["put soap on the shopping list", "play some jazz"],
    "auto_and_commute": ["my car needs a service", "is the road to the office busy"],
    "travel": ["find me a flight to lisbon", "what is thank you in greek"],
    "utility": ["will it rain today", "wake me at six"],
    "work": ["how much leave do i have left", "when is my salary paid"],
    "small_talk": ["hello, who are you", "say something funny"],
    "meta": ["talk more slowly", "no, cancel that"],
}


def domain_router() -> NodeSpec:
    routes = [
        RouteSpec(
            description=about,
            examples=_EXAMPLES[name],
            step=AgentSpec.model_validate({"name": name, "prompt": "-", "output": "answer"}),
        )
        for name, about in _DOMAINS.items()
    ]
    return RouterSpec.model_validate({"prompt": "{question}", "routes": routes, "fallback": "small_talk"})


def without_answers(router: NodeSpec) -> engine.Node:
    """The router as a workflow would run it, with agents that do nothing."""
    return assemble(
        router, {}, lambda node, spec, _: engine.Step(lambda: None, name=node.name) if spec.kind == "agent" else node
    )


def drawn(path: Path, count: int, seed: int) -> dict[str, str]:
    lines = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    chance = random.Random(seed)
    return {
        line["text"]: domain
        for domain in _DOMAINS
        for line in chance.sample([line for line in lines if line["domain"] == domain], count // len(_DOMAINS))
    }


async def measure(router: engine.Node, requests: dict[str, str], model: engine.Model) -> dict[str, object]:
    started, right = time.monotonic(), 0
    for text, domain in requests.items():
        result = await engine.run(router, {"question": text}, model=model)
        if not result.usage.calls:
            raise ModelError("The model could not be reached, so every request would take the fallback.")
        right += result.state["route"] == domain
        print(f"{domain} went to {result.state['route']}: {text}", flush=True)
    return {
        "model": model.name,
        "requests": len(requests),
        "right": right,
        "seconds": round(time.monotonic() - started),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    add_model_options(parser)
    parser.set_defaults(model="local")
    options = parser.parse_args()
    choice = model_choice(options)
    model = connect(choice, host_key(choice)) or parser.error("routing needs a language model")
    if options.file:
        router, requests = domain_router(), drawn(options.file, options.count, options.seed)
    else:
        router, requests = load("support").flow, _SUPPORT
    print(json.dumps(asyncio.run(measure(without_answers(router), requests, model))))


if __name__ == "__main__":
    main()

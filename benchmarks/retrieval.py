"""How often `ask-documents` has the right paragraph among its four passages.

    python -m benchmarks.retrieval [FILE...]

Each FILE is in SQuAD's format, plain or gzipped, such as XQuAD (google-deepmind/xquad, CC BY-SA 4.0). Each paragraph
is a document, and the question is searched as it stands. With no FILE, a few questions on the sample are used.
"""

import argparse
import gzip
import json
from pathlib import Path

from agents.models import small
from agents.workflows.catalog import load
from agents.workflows.data.retrieval import Index, Passage, language_of, split_passages
from agents.workflows.inputs import sample_files

Questions = list[tuple[str, str]]  # each with the name of the document that answers it

_SAMPLE_QUESTIONS = {
    "How much is it to sign up?": "Joining",
    "For how long may I have a sander?": "Borrowing",
    "What is the fine if I am overdue?": "Late returns and damage",
    "Can I come by at the weekend?": "Opening hours",
    "May my kids come in with me?": "Safety",
    "Who can fix my broken toaster?": "Repair café",
}


def from_squad(path: Path) -> tuple[list[Passage], Questions]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    paragraphs = [paragraph for article in json.loads(data)["data"] for paragraph in article["paragraphs"]]
    documents = [Passage(name=str(number), text=paragraph["context"]) for number, paragraph in enumerate(paragraphs)]
    return documents, [(qa["question"], str(n)) for n, paragraph in enumerate(paragraphs) for qa in paragraph["qas"]]


def from_sample() -> tuple[list[Passage], Questions]:
    files = [file for field in load("ask-documents").inputs for file in sample_files(field)]
    sections = [section for _, data in files for section in data.decode().split("\n\n")]
    return [Passage(name=text.splitlines()[0], text=text) for text in sections], list(_SAMPLE_QUESTIONS.items())


def measure(documents: list[Passage], questions: Questions) -> dict[str, float]:
    passages = split_passages(documents)
    multilingual = language_of(passages) != "en"
    models = small.load(multilingual=multilingual)
    models.embed([question for question, _ in questions], multilingual=multilingual)  # one batch is quicker
    figures: dict[str, float] = {"questions": len(questions), "passages": len(passages)}
    for method, index in (("hybrid", Index(passages, models, multilingual)), ("words_alone", Index(passages, None))):
        found = [([passage.name for passage in index.search(question)], right) for question, right in questions]
        figures[f"{method}_top_1"] = round(sum(right in names[:1] for names, right in found) / len(found), 4)
        figures[f"{method}_top_4"] = round(sum(right in names for names, right in found) / len(found), 4)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    sets = {path.name: from_squad(path) for path in parser.parse_args().files} or {"sample": from_sample()}
    print(json.dumps({name: measure(*data) for name, data in sets.items()}))


if __name__ == "__main__":
    main()

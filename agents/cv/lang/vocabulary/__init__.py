"""What work is called: names that mean the same, and which things are kinds of which. See data/README.md."""

from .lexicon import Name, lexicon
from .search import Fields, Term, fields_of, find_terms

__all__ = [
    "Fields",
    "Name",
    "Term",
    "are_siblings",
    "fields_of",
    "find_terms",
    "implies",
    "is_named",
    "kinds_of",
    "names_under",
]


def implies(concept: str, broader_concept: str) -> bool:
    """Whether the first is the second, or a kind of it: Excel implies spreadsheets, and never the reverse."""
    return concept == broader_concept or broader_concept in lexicon().broader.get(concept, ())


def is_named(concept: str) -> bool:
    """Whether it is a product, standard or credential, for which nothing similar can stand in."""
    return concept in lexicon().named


def are_siblings(one: str, other: str) -> bool:
    """Whether they are different kinds of one thing, as MySQL and PostgreSQL are."""
    parents = lexicon().parents
    shared = parents.get(one, set()) & parents.get(other, set())
    return bool(shared) and not implies(one, other) and not implies(other, one)


def kinds_of(concept: str) -> list[str]:
    """The concept, then all that imply it."""
    return [concept, *lexicon().narrower.get(concept, ())]


def names_under(concept: str) -> list[Name]:
    """Every name of the concept and of its kinds."""
    return [name for kind in kinds_of(concept) for name in lexicon().names.get(kind, ())]

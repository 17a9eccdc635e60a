"""Fits the scorers in agents/models/weights, and prints their figures on held-out occupations.

    pip install -r requirements.txt scikit-learn==1.9.1
    python -m tools.fitting CORPUS

CORPUS is a folder with adverts.jsonl.gz (`title`, `text`) and cvs.jsonl.gz (`text`). docs/verdicts.md says what they
hold. The labels in labels/ point into them by row, and are model-made.
"""

import argparse
from pathlib import Path

from agents.models import small

from .adverts import fit_adverts, fit_titles
from .line_breaks import fit_line_breaks
from .verdicts import fit_verdicts

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("corpus", type=Path)
folder = parser.parse_args().corpus
models = small.load(multilingual=True)
fit_line_breaks(folder)
fit_titles(folder)
fit_adverts(folder, models)
fit_verdicts(folder, models)

"""What one file may be, and how much it may ask of the machine."""

from ...errors import InputError

MAX_BYTES = 10 * 2**20
MAX_PAGES = 30
MAX_SCANNED_PAGES = 5
MAX_PIXELS = 120_000_000
MAX_UNPACKED_BYTES = 50 * 2**20
MAX_CHARACTERS = 100_000
MAX_SECONDS = 30
MAX_MEMORY = 2**30
WRONG_TYPE = "This is not a kind of file that Redraft reads. Use a PDF, Word (.docx) or text file, or paste the text."
MAX_OCR_SECONDS = 240
MAX_OCR_MEMORY = 3 * 2**30


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            f"This file holds more than {MAX_CHARACTERS:,} characters, far more than a CV or an advert. "
            "Paste only the part that you need."
        )

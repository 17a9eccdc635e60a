"""Which local models there are, and how each comes to be a GGUF file on this computer."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil

from ...errors import ModelError
from ..download import HubFile, Progress, amount, exclusively, fetch, pinned_files, require_disk

_WORKING_MEMORY = 1_000_000_000  # beyond the weights, at the shorter context
_HUB_FILE = re.compile(
    r"(?:https://huggingface\.co/)?(\w[\w.-]*/\w[\w.-]*)/(?:(?:blob|resolve)/main/)?([\w./-]+\.gguf)"
)


@dataclass(frozen=True)
class Weights:
    """A model on the hub. With `converted_size`, the hub has safetensors, and `file` is what they are turned into."""

    name: str
    title: str
    file: HubFile
    download_size: int = 0
    converted_size: int = 0

    def obtain(self, progress: Progress) -> Path:
        if not self.converted_size:
            return fetch(self.file, self.title, progress, check=lambda size: require_memory(size, self.title))
        if not self.file.path.exists():
            try:
                with exclusively(self.file.path, f"Waiting for another download of {self.title}", progress):
                    if not self.file.path.exists():
                        self._convert(progress)
            except OSError as error:
                raise ModelError(f"Could not save {self.title} in {self.file.path.parent}: {error.strerror}.") from None
        return self.file.path

    def _convert(self, progress: Progress) -> None:
        from .convert import convert

        folder = self.file.path.parent
        require_memory(self.converted_size, self.title)
        saved = sum(path.stat().st_size for path in folder.iterdir())
        require_disk(self.download_size + self.converted_size - saved, self.title)
        files = [fetch(file, self.title, progress) for file in pinned_files(self.file.repo)]
        convert(folder, self.file.path, f"Preparing {self.title}", progress)
        for shard in (file for file in files if file.suffix == ".safetensors"):
            shard.unlink()


RECOMMENDED = Weights(
    "local/qwen3-4b",
    "Qwen3-4B-Instruct",
    HubFile("unsloth/Qwen3-4B-Instruct-2507-GGUF", "Qwen3-4B-Instruct-2507-Q4_K_M.gguf"),
    download_size=2_500_000_000,
)
FALLBACK = Weights(
    "local/smollm2-1.7b",
    "SmolLM2-1.7B-Instruct",
    HubFile("HuggingFaceTB/SmolLM2-1.7B-Instruct", "q8_0.gguf"),
    download_size=3_423_000_000,
    converted_size=1_821_000_000,
)
SMOLLM3 = Weights(
    "local/smollm3-3b",
    "SmolLM3-3B",
    HubFile("HuggingFaceTB/SmolLM3-3B", "q8_0.gguf"),
    download_size=6_150_000_000,
    converted_size=3_276_000_000,
)
GRANITE = Weights(
    "local/granite-3.3-2b",
    "Granite-3.3-2B-Instruct",
    HubFile("ibm-granite/granite-3.3-2b-instruct", "q8_0.gguf"),
    download_size=5_067_000_000,
    converted_size=2_694_000_000,
)
TINY = Weights(
    "local/smollm2-135m",
    "SmolLM2-135M-Instruct",
    HubFile("HuggingFaceTB/SmolLM2-135M-Instruct", "q8_0.gguf"),
    download_size=270_000_000,
    converted_size=145_000_000,
)


@dataclass(frozen=True)
class Ready:
    name: str
    title: str
    path: Path


def obtain(name: str, progress: Progress) -> Ready:
    """The model that `local/...` names, downloaded if need be."""
    found = _find(name)
    if isinstance(found, Path):
        return Ready(f"local/{found.name}", found.stem, found)
    return Ready(found.name, found.title, found.obtain(progress))


def on_disk(name: str) -> str | None:
    """The title of the model that this name would use without a download, if there is one."""
    if name == "local":
        return on_disk(RECOMMENDED.name) or on_disk(FALLBACK.name)
    found = _find(name)
    if isinstance(found, Path):
        return found.stem
    return found.title if found.file.path.exists() else None


def spare_memory() -> int:
    memory = psutil.virtual_memory()
    # macOS keeps little memory free, and compresses other programs' on demand.
    return int(max(memory.available, memory.total // 2) if sys.platform == "darwin" else memory.available)


def require_memory(size: int, title: str) -> None:
    needed, free = size + _WORKING_MEMORY, spare_memory()
    if free < needed:
        raise ModelError(
            f"There is not enough memory for {title}: it needs {amount(needed)} and {amount(free)} is free. "
            "Close other programs, or choose another model."
        )


def _find(name: str) -> Weights | Path:
    for listed in (RECOMMENDED, FALLBACK, SMOLLM3, GRANITE, TINY):
        if name.lower() == listed.name:
            return listed
    given = name.removeprefix("local/").strip("\"'").removesuffix("?download=true")
    try:
        path = Path(given).expanduser()
        files = sorted(path.glob("*.gguf")) if path.is_dir() else [path] if path.is_file() else []
        if len(files) == 1:
            return _checked(files[0])
    except (OSError, RuntimeError):
        raise ModelError(f"'{given}' cannot be read. Check the path and its permissions.") from None
    if files:
        raise ModelError(f"That folder holds several models. Name one, such as {files[0]}.")
    if hub := _HUB_FILE.fullmatch(given):
        return Weights(f"local/{hub[1]}/{hub[2]}", Path(hub[2]).stem, HubFile(hub[1], hub[2]))
    raise ModelError(f"No model was found at '{given}'. Give a .gguf file, its folder, or owner/repository/file.gguf.")


def _checked(path: Path) -> Path:
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise ModelError(f"{path.name} is not a GGUF model file. Download it again, or choose another.")
    return path.resolve()

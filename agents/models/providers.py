"""The providers that the app offers by name. Any other that LiteLLM knows works too."""

import os
import tomllib
from dataclasses import dataclass
from pathlib import Path

from ..errors import ModelError

OLLAMA = "ollama_chat"


@dataclass(frozen=True)
class Provider:
    title: str
    keys_page: str
    models: tuple[str, ...]  # suggestions, the default first
    bare_names: tuple[str, ...] = ()  # how its models' names begin, for those given without a provider


PROVIDERS = {
    "openai": Provider(
        "OpenAI",
        "https://platform.openai.com/api-keys",
        ("gpt-5.4-mini", "gpt-6-luna", "gpt-6.1-sol"),
        ("gpt-", "chatgpt", "o1", "o3", "o4"),
    ),
    "anthropic": Provider(
        "Anthropic",
        "https://console.anthropic.com/settings/keys",
        ("claude-sonnet-5-5", "claude-haiku-5-5", "claude-opus-5-5"),
        ("claude",),
    ),
    "gemini": Provider(
        "Google Gemini",
        "https://aistudio.google.com/apikey",
        ("gemini-flash-latest", "gemini-flash-lite-latest", "gemini-pro-latest"),
        ("gemini",),
    ),
    "deepseek": Provider(
        "DeepSeek", "https://platform.deepseek.com/api_keys", ("deepseek-flash", "deepseek-v4-pro"), ("deepseek",)
    ),
    "dashscope": Provider(
        "DashScope (Qwen)",
        "https://bailian.console.aliyun.com",
        ("qwen-plus", "qwen3.8-flash", "qwen3.8-max"),
        ("qwen",),
    ),
    "openrouter": Provider("OpenRouter", "https://openrouter.ai/keys", ("openai/gpt-6.2-sol", "openrouter/auto")),
}


def key_variable(provider: str) -> str:
    return f"{provider.upper()}_API_KEY"


def stored_key(provider: str) -> str | None:
    """This computer's key for a provider: from the environment, or from where Streamlit keeps secrets."""
    names = [key_variable(provider), *(["GOOGLE_API_KEY"] if provider == "gemini" else [])]
    for source in (os.environ, _secrets(Path.cwd()), _secrets(Path.home())):
        for name in names:
            if isinstance(value := source.get(name), str) and value.strip():
                return value.strip()
    return None


def stored_address(provider: str) -> str | None:
    """Where this computer's settings send a provider's calls, if not to the provider itself."""
    if provider == OLLAMA:
        return os.environ.get("OLLAMA_API_BASE") or "http://localhost:11434"
    return os.environ.get(f"{provider.upper()}_BASE_URL") or os.environ.get(f"{provider.upper()}_API_BASE")


def ollama_models(address: str) -> list[str]:
    import httpx

    try:
        reply = httpx.get(f"{address.rstrip('/')}/api/tags", timeout=2).raise_for_status()
        return sorted(model["name"] for model in reply.json()["models"])
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, TypeError):
        raise ModelError(f"Ollama does not answer at {address}. Start it, or correct the address.") from None


def _secrets(folder: Path) -> dict[str, object]:
    try:
        return tomllib.loads((folder / ".streamlit" / "secrets.toml").read_text(encoding="utf-8-sig"))
    except (OSError, ValueError):
        return {}

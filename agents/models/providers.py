"""The providers that the app offers by name. Any other that LiteLLM knows works too."""

import os
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

OLLAMA = "ollama_chat"
SMALL_BILLIONS = 7  # of parameters


@dataclass(frozen=True)
class Provider:
    title: str
    keys_page: str
    models: tuple[str, ...]  # suggestions, the default first
    bare_names: tuple[str, ...] = ()  # how its models' names begin, for those given without a provider
    regions: dict[str | None, str] = field(default_factory=dict)  # by address, where each has keys of its own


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
        {
            None: "Beijing",
            "https://dashscope-intl.aliyuncs.com/compatible-mode/v1": "Singapore",
            "https://dashscope-us.aliyuncs.com/compatible-mode/v1": "Virginia",
            "https://cn-hongkong.dashscope.aliyuncs.com/compatible-mode/v1": "Hong Kong",
        },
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


def _secrets(folder: Path) -> dict[str, object]:
    try:
        return tomllib.loads((folder / ".streamlit" / "secrets.toml").read_text(encoding="utf-8-sig"))
    except (OSError, ValueError):
        return {}

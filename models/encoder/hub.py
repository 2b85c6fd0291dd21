"""The Hugging Face hub's client."""

import os
from typing import Any


def hub_client() -> Any:
    """The module, which then reports neither its downloads nor the tools on this machine."""
    # The client reads this as it is imported, and its downloader when it starts.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub

    # A user's program may have imported it already.
    from huggingface_hub import constants

    constants.HF_HUB_DISABLE_TELEMETRY = True
    return huggingface_hub

"""The real stock models, which the first test to need them fetches."""

from pathlib import Path

from huggingface_hub import try_to_load_from_cache
from prerequisites import require

from treepress.models.encoder.stock_files import FILES
from treepress.models.encoder.stock_models import choose_stock


def stock_model(name):
    return require(choose_stock(name, None, print), f"connect to the network, for {name}")


def copy_of(name, folder):
    """Fills a folder with links to the model's files."""
    stock_model(name)
    folder.mkdir(parents=True, exist_ok=True)
    for file in FILES:
        (folder / file).symlink_to(Path(try_to_load_from_cache(name, file)).resolve())
    return folder

"""Maps the top-level folders into the `treepress` package."""

from pathlib import Path

from setuptools import find_packages, setup

LAYERS = ["models", "transforms", "pipelines", "runners"]

setup(
    name="treepress",
    version="0.1.0",
    description="Summarize, compress and simplify English text on its parse trees",
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="Apache-2.0",
    python_requires=">=3.11",
    package_dir={"treepress": "api", **{f"treepress.{layer}": layer for layer in LAYERS}},
    packages=[
        "treepress",
        *(f"treepress.{layer}" for layer in LAYERS),
        *(f"treepress.{layer}.{name}" for layer in LAYERS for name in find_packages(layer)),
    ],
    package_data={"": ["py.typed", "weights/*", "assets/*"]},
    entry_points={"console_scripts": ["treepress = treepress.runners.cli:main"]},
    install_requires=[
        "apache-beam>=2.78,<2.79",
        "click>=8.2",
        "corenlp-client==1.0.6",
        "filelock>=3.13",
        "fsspec[http]>=2024.6",
        "numba>=0.61",
        "numpy>=1.26",
        "platformdirs>=4",
        "psutil>=5.9",
        "pulp[highs]>=3.3,<4",
        "pyarrow>=17",
        "python-crfsuite>=0.9.11",
        "rich>=13",
        "scikit-learn>=1.5",
    ],
    extras_require={
        "dev": [
            "hypothesis",
            "import-linter",
            "mypy",
            "pytest",
            "ruff",
        ],
    },
)

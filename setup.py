"""Maps the top-level folders into the `treepress` package."""

from pathlib import Path

from setuptools import find_packages, setup

LAYERS = ["models", "transforms", "pipelines", "runners"]
DOCUMENTS = ["pdfminer.six>=20251230"]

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
    package_data={"": ["py.typed", "weights/*", "assets/*", "java/*"]},
    entry_points={"console_scripts": ["treepress = treepress.runners.cli:main"]},
    install_requires=[
        "aiohttp>=3.9",
        # The runners use Beam's internals, which change between minor versions.
        "apache-beam>=2.78,<2.79",
        "backports.zstd>=1; python_version < '3.14'",
        "chardet>=7.7",
        "click>=8.2",
        "corenlp-client==1.0.6",
        "feedparser>=6.0.11",
        "filelock>=3.14",
        "fsspec[http]>=2024.6",
        "grpcio>=1.71",
        "huggingface-hub>=0.30",
        "highspy>=1.11",
        "Jinja2>=3.1",
        "lxml>=6.1.3",
        "markdown-it-py>=3",
        "mdit-py-plugins>=0.4.2",
        "numpy>=2.2",
        "onnx>=1.17",
        # Earlier ones break the encoder's graph as they optimize it.
        "onnxruntime>=1.22",
        "platformdirs>=4",
        "protobuf>=4.25.1",
        "psutil>=5.9.4",
        "pulp[highs]>=3.3.2,<4",
        "py3langid>=0.4",
        "pyarrow>=17",
        "PyStemmer>=3",
        "python-crfsuite>=0.9.11",
        "python-dateutil>=2.9",
        "PyYAML>=6",
        "requests>=2.33",
        "rich>=13",
        "safetensors>=0.4",
        # Version 1 has another API.
        "tokenizers>=0.20,<1",
        "trafilatura>=2.4",
        "warcio>=1.7.5",
    ],
    extras_require={
        "documents": DOCUMENTS,
        # The base install holds all that the neural scorer needs. Scripts still name this.
        "neural": [],
        "neural-train": ["torch>=2.4"],
        "s3": ["s3fs>=2024.6"],
        "spark": ["pyspark>=3.5,<5"],
        "benchmarks": ["matplotlib", "sacrebleu", "scikit-learn", "sumy"],
        "dev": [
            *DOCUMENTS,
            "aiosmtpd",
            "conlleval>=0.2",
            "fpdf2",
            "hypothesis",
            "import-linter",
            "langchain-core>=1",
            "linkify-it-py",
            "moto[server]",
            "python-docx>=1.1",
            "mypy",
            "pandas",
            "paramiko",
            "playwright",
            "pyftpdlib",
            "pytest",
            "pytest-xdist",
            "ruff",
            "s3fs",
            "types-python-dateutil",
            "types-PyYAML",
            "types-requests",
        ],
    },
)

from pathlib import Path

from setuptools import setup

# The top-level folders install inside one package: a global `metrics` would clash with users' own modules.
FOLDERS = {
    "modeling_oie": "modeling_oie",
    "modeling_oie.datasets_scripts": "datasets_scripts",
    "modeling_oie.metrics": "metrics",
    "modeling_oie.space": "space",
    "modeling_oie.train_scripts": "train_scripts",
}
PACKAGES = [
    ".".join([package, *marker.parent.relative_to(folder).parts])
    for package, folder in FOLDERS.items()
    for marker in Path(folder).rglob("__init__.py")
]

TRAIN = [
    "accelerate>=1.16",
    "datasets>=5.2",
    "evaluate>=0.4.6",
    "matplotlib",
    "peft>=0.22",
    "pydantic>=2",
    "scipy",
]
DEMO = ["gradio>=6.34,<7"]
TEST = [
    "build",
    "hypothesis",
    "mypy",
    "playwright",
    "pytest",
    "rdflib",
    "ruff",
    "setuptools>=77",
    "types-PyYAML",
    "types-regex",
]
LABEL = ["spacy>=3.8,<3.9", "spacy-curated-transformers>=0.3,<0.4"]
EXTRAS = {
    "train": TRAIN + LABEL,
    "demo": DEMO,
    "ray": ["ray[data]>=2.61"],
    "spacy": LABEL[:1],
    "langchain": ["langchain-neo4j>=0.11"],
    "llamaindex": ["llama-index-core>=0.14"],
}

setup(
    name="modeling-oie",
    version="0.2.0",
    description="Open Information Extraction for the Hugging Face ecosystem",
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="Apache-2.0",
    python_requires=">=3.11",
    packages=PACKAGES,
    package_dir=FOLDERS,
    package_data={
        "modeling_oie": ["py.typed", "pretrained/*"],
        "modeling_oie.graph": ["*.json", "page.html", "page.js"],
        "modeling_oie.train_scripts": ["recipes/*.yaml", "grids/*.yaml"],
        "": ["README.md", "*.css"],
    },
    install_requires=[
        "filelock",
        "markdown-it-py",
        "networkx>=3.6",
        "numpy>=2",
        "onnx>=1.18",
        "onnxruntime>=1.22",
        "pyarrow>=20",
        "pyyaml",
        "regex",
        "rich",
        "selectolax>=0.4",
        "sentencex>=1.0.32",
        "simplemma>=2",
        "torch>=2.13",
        "tqdm",
        "transformers>=5.27,<6",
        "webencodings",
    ],
    extras_require={**EXTRAS, "test": [package for packages in (*EXTRAS.values(), TEST) for package in packages]},
    entry_points={
        "console_scripts": ["oie = modeling_oie.cli:main"],
        "spacy_factories": ["open_ie = modeling_oie.integrations.spacy:make_component"],
    },
)

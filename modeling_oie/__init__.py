"""Open Information Extraction. Importing this package registers its pipeline task and Auto classes.

>>> import modeling_oie
>>> from transformers import pipeline
>>> extract = pipeline("open-information-extraction")
>>> extract("The auditor said Orbix did not pay its suppliers.")[1]["context"]
'The auditor said'
"""

from importlib import import_module
from pathlib import Path
from typing import Any

from .extras import naming_extras
from .registration import DEFAULT_MODEL, register_when_transformers_loads

# In a checkout this package shadows the installed one, and the folders that setup.py maps into it lie beside it.
_checkout = Path(__file__).parent.parent
if (_checkout / "setup.py").exists():
    __path__.append(str(_checkout))

__version__ = "0.2.0"
_LAZY_NAMES = {
    "AnchorConfig": "configuration_anchor",
    "AnchorModel": "modeling_anchor",
    "GeneratorConfig": "configuration_generator",
    "GeneratorModel": "modeling_generator",
    "KnowledgeConfig": "configuration_knowledge",
    "KnowledgeModel": "modeling_knowledge",
    "OpenInformationExtractionPipeline": "pipeline_oie",
    "Seq2SeqConfig": "configuration_seq2seq",
    "Seq2SeqModel": "modeling_seq2seq",
    "TaggerConfig": "configuration_tagger",
    "TaggerModel": "modeling_tagger",
    "build_graph": "graph.building",
    "fine_tune": "train_scripts.fine_tuning",
    "merge_adapter": "train_scripts.models",
    "train": "train_scripts.train",
    "write_graph": "graph.formats",
}
__all__ = [
    "DEFAULT_MODEL",
    "AnchorConfig",
    "AnchorModel",
    "GeneratorConfig",
    "GeneratorModel",
    "KnowledgeConfig",
    "KnowledgeModel",
    "OpenInformationExtractionPipeline",
    "Seq2SeqConfig",
    "Seq2SeqModel",
    "TaggerConfig",
    "TaggerModel",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY_NAMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with naming_extras():
        return getattr(import_module(f".{_LAZY_NAMES[name]}", __name__), name)


register_when_transformers_loads()

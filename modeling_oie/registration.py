"""Register the task and the Auto classes, without importing transformers (5 seconds) before someone else does."""

import sys
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

DEFAULT_MODEL = str(Path(__file__).parent / "pretrained")


def _register() -> None:
    from transformers import AutoConfig, AutoModel
    from transformers.pipelines import PIPELINE_REGISTRY

    from .modeling_anchor import AnchorModel
    from .modeling_generator import GeneratorModel
    from .modeling_knowledge import KnowledgeModel
    from .modeling_seq2seq import Seq2SeqModel
    from .modeling_tagger import TaggerModel
    from .pipeline_oie import OpenInformationExtractionPipeline
    from .record import TASK

    for family in (AnchorModel, TaggerModel, GeneratorModel, Seq2SeqModel, KnowledgeModel):
        AutoConfig.register(family.config_class.model_type, family.config_class)
        AutoModel.register(family.config_class, family)
    PIPELINE_REGISTRY.register_pipeline(
        TASK, OpenInformationExtractionPipeline, pt_model=AutoModel, default={"model": (DEFAULT_MODEL, None)}
    )


class _RegisterAfterImport(MetaPathFinder):
    """Waits for transformers. If a module of this package is what imports it, waits for that module too."""

    _unfinished = 0

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "transformers" and not name.startswith("modeling_oie."):
            return None
        specs = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, specs), None)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_register(module: ModuleType) -> None:
                self._unfinished += 1
                try:
                    execute(module)
                finally:
                    self._unfinished -= 1
                if not self._unfinished and "transformers" in sys.modules and self in sys.meta_path:
                    sys.meta_path.remove(self)
                    _register()

            spec.loader.exec_module = execute_and_register  # type: ignore[method-assign]
        return spec


def register_when_transformers_loads() -> None:
    if "transformers" in sys.modules:
        _register()
    else:
        sys.meta_path.insert(0, _RegisterAfterImport())

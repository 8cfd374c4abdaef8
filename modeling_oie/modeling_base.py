"""What every model family offers the pipeline and the Hub."""

import inspect
import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

from huggingface_hub import HfApi
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, PreTrainedConfig, PreTrainedModel
from transformers.dynamic_module_utils import get_relative_import_files
from transformers.utils import cached_file

from .card import model_card
from .checkpoint import ADAPTER_CONFIG, ADAPTER_WEIGHTS, has_adapter, save_checkpoint, update_json
from .pipeline_oie import OpenInformationExtractionPipeline
from .record import TASK
from .statements import Reading, Statement
from .words import Piece


def make_backbone(config: PreTrainedConfig) -> Any:
    backbone = AutoModel.from_config(config)
    if hasattr(backbone, "pooler"):
        backbone.pooler = None
    return backbone


class OIEPreTrainedModel(PreTrainedModel):
    """A family writes `forward` and `predict`. Its config is an `OIEConfig`."""

    base_model_prefix = "oie"
    # The modules that are not pretrained. They learn at their own rate, and in full under LoRA.
    head_names: tuple[str, ...] = ()
    # Modules that only training uses. They learn as heads do, and are not saved.
    training_only: tuple[str, ...] = ()
    reads_in_half_precision = False  # on a GPU

    def predict(self, pieces: Sequence[Piece]) -> list[list[Statement]]:
        """Each piece's statements."""
        raise NotImplementedError

    def read(self, pieces: Sequence[Piece], with_lists: bool) -> list[Reading]:
        """A family with a coordination head gives the lists too."""
        return [Reading(statements, []) for statements in self.predict(pieces)]

    @property
    def frozen_backbone(self) -> Any:
        """The pretrained encoder, if training leaves it as it is."""
        return None

    @classmethod
    def from_pretrained(cls, *args: Any, **kwargs: Any) -> Any:
        """Reads safetensors only: a pickle can run code."""
        return super().from_pretrained(*args, **{**kwargs, "use_safetensors": True})

    def load_adapter(self, peft_model_id: str | None = None, *args: Any, **kwargs: Any) -> Any:
        if peft_model_id:  # without this file, transformers would fall back to a pickle
            download = getattr(kwargs.get("load_config"), "download_kwargs", {}) | (kwargs.get("adapter_kwargs") or {})
            cached_file(peft_model_id, ADAPTER_WEIGHTS, **download)
        return super().load_adapter(peft_model_id, *args, **kwargs)

    def save_pretrained(self, save_directory: str | os.PathLike[str], *args: Any, **kwargs: Any) -> None:
        # A model loaded from a repository names that repository's code, which this save would leave behind.
        vars(self.config).pop("custom_pipelines", None)
        if self._auto_class is None:
            vars(self.config).pop("auto_map", None)
        self._keys_to_ignore_on_save = {key for key in self.state_dict() if key.split(".")[0] in self.training_only}
        super().save_pretrained(save_directory, *args, **kwargs)

    def save_repository(
        self, folder: str | os.PathLike[str], tokenizer: Any = None, repo_id: str | None = None
    ) -> None:
        """Write weights, tokenizer, code and card: all that a pipeline needs where this package is not installed."""
        folder = Path(folder)
        if tokenizer is None and not self.name_or_path:
            raise ValueError("This model was not loaded from a checkpoint, so pass its `tokenizer`.")
        save_checkpoint(self, tokenizer or AutoTokenizer.from_pretrained(self.name_or_path, config=self.config), folder)
        source = inspect.getfile(type(self))
        for file in (source, *get_relative_import_files(source)):
            if Path(file).parent != folder:
                shutil.copyfile(file, folder / Path(file).name)
        update_json(
            folder / "config.json",
            auto_map={"AutoConfig": _reference(type(self.config)), "AutoModel": _reference(type(self))},
            custom_pipelines={TASK: {"impl": _reference(OpenInformationExtractionPipeline), "pt": ["AutoModel"]}},
        )
        if has_adapter(self):
            update_json(folder / ADAPTER_CONFIG, base_model_name_or_path=repo_id)  # its base lies beside it
        (folder / "README.md").write_text(model_card(self.config, repo_id, has_code=True), encoding="utf-8")

    def push_to_hub(
        self,
        repo_id: str,
        *,
        tokenizer: Any = None,
        private: bool | None = None,
        token: bool | str | None = None,
        **commit_options: Any,
    ) -> str:
        """Upload what `save_repository` writes. `commit_options` go to `huggingface_hub.upload_folder`."""
        hub = HfApi(token=token)
        repo_id = hub.create_repo(repo_id, private=private, exist_ok=True).repo_id
        with tempfile.TemporaryDirectory() as folder:
            self.save_repository(folder, tokenizer, repo_id)
            return hub.upload_folder(repo_id=repo_id, folder_path=folder, delete_patterns="adapter_*", **commit_options)


class EmbedderModel(OIEPreTrainedModel):
    """A model of the thesis. By `config.embedding` it has a pretrained encoder, frozen or not, or a table of tokens."""

    # Training may put a cache of a frozen backbone's outputs here.
    stored_outputs: Callable[[Tensor, Tensor], Tensor] | None = None

    def _add_token_embeddings(self, table_width: int) -> int:
        """Returns their width."""
        sizes = self.config.backbone_config
        if self.config.embedding != "pretrained":
            self.word_pieces = nn.Embedding(sizes.vocab_size, table_width)
            return table_width
        self.backbone = make_backbone(sizes)
        self.backbone.requires_grad_(not self.config.freeze_backbone)
        return sizes.hidden_size

    @property
    def frozen_backbone(self) -> Any:
        return self.backbone if self.config.embedding == "pretrained" and self.config.freeze_backbone else None

    def get_input_embeddings(self) -> nn.Embedding:
        return self.backbone.get_input_embeddings() if self.config.embedding == "pretrained" else self.word_pieces

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        if self.frozen_backbone:
            self.backbone.eval()
        return self

    def _embed_tokens(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        if self.config.embedding != "pretrained":
            return self.word_pieces(input_ids)
        if self.stored_outputs:
            return self.stored_outputs(input_ids, attention_mask)
        return self.backbone(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def _reference(cls: type) -> str:
    return f"{cls.__module__.rpartition('.')[2]}.{cls.__name__}"

"""A trained model as a Hub repository. A fact-aware encoder is an ordinary model, so it carries no code."""

import shutil
from functools import partial
from pathlib import Path

from transformers import AutoTokenizer, PreTrainedConfig

from modeling_oie.hub.upload import upload
from modeling_oie.loading import load_pipeline

_ENCODER_FILES = ("README.md", "config.json", "model.safetensors")


def _is_trained_encoder(name: str) -> bool:
    is_run = all(Path(name, file).exists() for file in _ENCODER_FILES)
    return is_run and not PreTrainedConfig.get_config_dict(name)[0]["model_type"].startswith("oie-")


def write_model(name: str, folder: Path) -> None:
    if _is_trained_encoder(name):
        for file in _ENCODER_FILES:
            shutil.copyfile(Path(name, file), folder / file)
        AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    else:
        extract = load_pipeline(name, device="cpu")
        extract.model.save_repository(folder, extract.tokenizer)


def push_model(name: str, repo_id: str, private: bool | None) -> str:
    if _is_trained_encoder(name):
        return upload(partial(write_model, name), repo_id, "model", private)
    return load_pipeline(name, device="cpu").push_to_hub(repo_id, private=private)

"""Every model family, by its name in a recipe."""

from transformers import PreTrainedConfig, PreTrainedModel

from modeling_oie.train_scripts.anchor_family import ANCHOR
from modeling_oie.train_scripts.family import Family
from modeling_oie.train_scripts.generator_family import GENERATOR
from modeling_oie.train_scripts.knowledge_family import KNOWLEDGE
from modeling_oie.train_scripts.seq2seq_family import SEQ2SEQ
from modeling_oie.train_scripts.tagger_family import TAGGER

FAMILIES = {"anchor": ANCHOR, "tagger": TAGGER, "generator": GENERATOR, "seq2seq": SEQ2SEQ, "knowledge": KNOWLEDGE}


def family_of(model: PreTrainedModel) -> Family:
    return FAMILIES[family_name(model.config)]


def family_name(config: PreTrainedConfig) -> str:
    for name, family in FAMILIES.items():
        if isinstance(config, family.config_class):
            return name
    raise ValueError(f"A {config.model_type} model is no OIE model. A recipe names a plain encoder under `encoder`.")

import pytest
import torch
from transformers import AutoConfig, AutoModel

from modeling_oie import AnchorConfig, AnchorModel
from modeling_oie.datasets_scripts.user_data import checked_rows
from modeling_oie.train_scripts.examples import make_examples
from modeling_oie.train_scripts.families import family_of
from modeling_oie.words import WordEncoder
from tests.helpers import EXAMPLES, TINY, run_python

SMALL = {"vocab_size": 30522, "dim": 32, "n_layers": 1, "n_heads": 2, "hidden_dim": 64}
ENCODERS = {"bert": TINY, "roberta": TINY, "albert": TINY, "electra": TINY, "distilbert": SMALL}
ENCODERS["modernbert"] = {
    **TINY,
    "pad_token_id": 0,
    "bos_token_id": 1,
    "eos_token_id": 2,
    "cls_token_id": 1,
    "sep_token_id": 2,
}


@pytest.fixture
def examples(tokenizer):
    rows = checked_rows(("", row) for row in [EXAMPLES[0], EXAMPLES[-1], {"sentence": "Notes", "tuples": []}])
    return make_examples(rows, WordEncoder(tokenizer.backend_tokenizer, 64), [""])[0]


def build(kind):
    torch.manual_seed(0)
    return AnchorModel(AnchorConfig(AutoConfig.for_model(kind, **ENCODERS[kind]), head_size=16)).eval()


@pytest.mark.parametrize("kind", ENCODERS)
def test_any_bert_like_encoder_trains_saves_reloads_and_ignores_padding(kind, examples, tmp_path):
    model = build(kind)
    collate = family_of(model).collate
    output = model(**collate(examples, model.config))
    output.loss.backward()
    assert [name for name, weight in model.named_parameters() if weight.grad is None] == []

    model.save_pretrained(tmp_path)
    alone = AutoModel.from_pretrained(tmp_path)(**collate(examples[:1], model.config))
    words = len(examples[0].piece.words)
    torch.testing.assert_close(alone.tag_logits[0], output.tag_logits[0, :words])
    torch.testing.assert_close(alone.anchor_logits[0], output.anchor_logits[0, :words])


def test_a_batch_without_any_predicate(examples):
    model = build("bert")
    assert model(**family_of(model).collate(examples[2:], model.config)).loss.isfinite()
    model.config.anchor_floor = 1.0
    assert model.predict([example.piece for example in examples]) == [[], [], []]


def test_a_later_format_is_refused():
    with pytest.raises(ValueError, match="Upgrade"):
        AnchorConfig(format_version=99)


def test_importing_the_package_is_light_and_still_registers():
    script = """
import sys, modeling_oie, modeling_oie.extraction, modeling_oie.decoding, modeling_oie.cli
assert not {"torch", "transformers"} & set(sys.modules)
from transformers import AutoConfig
print(type(AutoConfig.from_pretrained(modeling_oie.DEFAULT_MODEL)).__name__)
"""
    assert run_python("-c", script) == "AnchorConfig\n"


@pytest.mark.parametrize("first", ["modeling_oie.modeling_anchor", "modeling_oie, peft", "transformers, modeling_oie"])
def test_the_order_of_imports_does_not_matter(first):
    script = f"import {first}\nfrom transformers.pipelines import get_supported_tasks\nprint(get_supported_tasks())"
    assert "open-information-extraction" in run_python("-c", script)

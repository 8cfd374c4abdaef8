import json
import os
from importlib.util import find_spec

import pytest
from transformers import AutoTokenizer, BertConfig, BertModel, pipeline

import modeling_oie
from modeling_oie.datasets_scripts.user_data import checked_rows
from modeling_oie.train_scripts.examples import make_examples
from modeling_oie.words import WordEncoder
from tests.helpers import EXAMPLES, TINY
from tests.hub_stand_in import running_hub


def pytest_runtest_setup(item):
    if item.get_closest_marker("data") and not os.environ.get("OIE_DATA_DIR"):
        pytest.skip("OIE_DATA_DIR is not set")
    for marker in item.iter_markers("parser"):
        if not find_spec(marker.args[0]):
            pytest.skip(f"the spaCy model {marker.args[0]} is not installed")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ["OIE_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def extract():
    return pipeline("open-information-extraction")


@pytest.fixture(scope="session")
def tokenizer():
    return AutoTokenizer.from_pretrained(modeling_oie.DEFAULT_MODEL)


@pytest.fixture(scope="session")
def encoder(tokenizer):
    return WordEncoder(tokenizer.backend_tokenizer, 64)


@pytest.fixture(scope="session")
def examples(encoder):
    rows = checked_rows(("", row) for row in [EXAMPLES[0], EXAMPLES[-1], {"sentence": "Notes", "tuples": []}])
    return make_examples(rows, encoder, [""])[0]


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory, tokenizer):
    folder = tmp_path_factory.mktemp("encoder")
    BertModel(BertConfig(**TINY)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def examples_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "examples.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in EXAMPLES))
    return path


@pytest.fixture(scope="session")
def tiny_recipe(tiny_encoder, examples_file):
    return {
        "encoder": tiny_encoder,
        "model": {"head_size": 32},
        "stages": [
            {"data": [{"file": str(examples_file)}], "epochs": 15, "learning_rate": 3e-3, "head_learning_rate": 1e-2}
        ],
        "dev": {"file": str(examples_file)},
        "batch_size": 8,
        "precision": "no",
        "freeze_word_embeddings": False,
    }


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory, tiny_recipe):
    from modeling_oie.train_scripts.recipe import Recipe

    return modeling_oie.train(Recipe.model_validate(tiny_recipe), tmp_path_factory.mktemp("tiny")).output


@pytest.fixture(scope="session")
def tiny_adapter(tmp_path_factory, tiny_model):
    """Taught the opposite convention: the time is the object."""
    swapped = [
        {**row, "tuples": [{**t, "object": t["arguments"][0], "arguments": [t["object"]]} for t in row["tuples"]]}
        for row in EXAMPLES
    ]
    folder = tmp_path_factory.mktemp("adapter")
    return modeling_oie.fine_tune(swapped, folder, base=tiny_model, lora=True, epochs=30, precision="no").output


@pytest.fixture
def hub(tmp_path):
    with running_hub(tmp_path / "hub-home") as server:
        yield server

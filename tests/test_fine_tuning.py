import json
import re
import shutil
from random import Random

import pytest
import torch
from peft import PeftModel
from safetensors.torch import load_file
from transformers import AutoModel, pipeline

import modeling_oie
from modeling_oie.cli import main
from modeling_oie.configuration_anchor import ADDED_WORDS
from modeling_oie.datasets_scripts.user_data import checked_rows, read_jsonl
from modeling_oie.statements import build_record
from modeling_oie.train_scripts.augmentation import respelled
from modeling_oie.train_scripts.examples import make_examples
from modeling_oie.words import WordEncoder
from tests.helpers import EXAMPLES, found, same_records, slots

TASK = "open-information-extraction"
SENTENCE = EXAMPLES[0]["sentence"]


@pytest.fixture
def encoder(tokenizer):
    return WordEncoder(tokenizer.backend_tokenizer, 64)


def aligned(encoder, sentence, *tuples):
    examples, problems = make_examples(
        checked_rows([("here", {"sentence": sentence, "tuples": tuples})]), encoder, ADDED_WORDS
    )
    return [build_record(sentence, e.piece, s) for e in examples for s in e.statements], problems


@pytest.mark.parametrize(
    ("sentence", "given", "offsets"),
    [
        ("Ana sold boats, and Ana built huts.", found("Ana", "built", "huts"), {"subject": [[20, 23]]}),
        ("Ana has, sadly, sold it.", found("Ana", "has sold", "it"), {"relation": [[4, 7], [16, 20]]}),
        ("Ana Roos, a poet, is ill.", found("Ana Roos", "was", "a poet"), {"relation": []}),
        ("Velt chair Ana spoke.", found("Ana", "is chair of", "Velt"), {"relation": [[5, 10]]}),
        ("THE CAT CAN’T SWIM.", found("the cat", "can't swim"), {"relation": [[8, 18]]}),
        ("Velt Inc. sold it.", found("Velt Inc.", "sold", "it."), {"subject": [[0, 9]], "object": [[15, 17]]}),
        ("He says Ana left.", found("Ana", "left", context="He says"), {"context": [[0, 7]]}),
    ],
)
def test_alignment(encoder, sentence, given, offsets):
    (record,), problems = aligned(encoder, sentence, given)
    assert not problems
    assert {slot: record["offsets"][slot] for slot in offsets} == offsets


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (found("Ana", "purchased", "boats"), "lacks 'purchased', from the relation"),
        (found("Ana", "sold", "big boats"), "lacks 'big', from the object"),
        (found("Ana", "sold", "Ana"), "more often than the sentence"),
        (found("", "sold", "boats"), "no subject"),
        (found("Ana", "sold", "huts"), "another tuple has the predicate 'sold'"),
    ],
)
def test_what_cannot_be_aligned_is_reported(encoder, given, reason):
    records, (problem,) = aligned(encoder, "Ana sold boats and huts.", found("Ana", "sold", "boats"), given)
    assert len(records) == 1
    assert problem.place == "here"
    assert reason in problem.reason


def test_respelling_keeps_the_labels_on_their_words(encoder):
    row = {"sentence": "Sadly, Ana sold well-made boats.", "tuples": [found("Ana", "sold", "well-made boats")]}
    (example,), _ = make_examples(checked_rows([("", row)]), encoder, ADDED_WORDS)
    spellings = set()
    for seed in range(60):
        changed = respelled(example, encoder, Random(seed), 0.3)
        words, (statement,) = changed.piece.words, changed.statements
        spellings.add(tuple(words))
        assert re.fullmatch(
            r"well-made[.@#e]?boats\W*\w{0,2}", "".join(words[index] for index in statement.object).lower()
        )
        assert words[statement.anchor].lower() == "sold"
    assert len(spellings) > 20


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{'sentence': 1}", "not one JSON object"),
        ('{"text": "Ana swam."}', "expected an object with `sentence`"),
        (
            '{"sentence": "Ana swam.", "tuples": [{"subject": "Ana", "object": ""}]}',
            "tuples.0.relation: Field required",
        ),
        (
            '{"sentence": "Ana swam.", "subject": "Ana", "relation": "swam", "object": 3}',
            "object: Input should be a valid string",
        ),
    ],
)
def test_a_bad_data_file_is_named_with_its_line_before_training(tiny_model, tmp_path, line, message):
    (tmp_path / "bad.jsonl").write_text(f"{json.dumps(EXAMPLES[0])}\n\n{line}\n")
    with pytest.raises(ValueError, match=f"bad.jsonl, line 3: {message}"):
        modeling_oie.fine_tune(tmp_path / "bad.jsonl", tmp_path / "out", base=tiny_model)
    assert not list((tmp_path / "out").iterdir())


def test_corrected_output_of_oie_extract_is_training_input(tmp_path, encoder, tiny_model):
    (tmp_path / "in.txt").write_text("The ferry sails to Bergen. Ivo Hart, a Czech poet, wrote\nthe play.")
    facts = tmp_path / "facts.jsonl"
    main(["extract", str(tmp_path / "in.txt"), "-o", str(facts)])
    records = [json.loads(line) for line in facts.read_text().splitlines()]
    records[0] |= {"relation": "sails", "object": "to Bergen"}  # its offsets are now stale
    facts.write_text(
        "\r\n".join(map(json.dumps, [*records, records[-1] | {"relation": "penned"}])), encoding="utf-8-sig"
    )
    rows = read_jsonl(facts)
    examples, _ = make_examples(rows, encoder, ADDED_WORDS)
    pairs = zip(rows, examples, strict=True)
    assert slots(build_record(row["sentence"], e.piece, s) for (_, row), e in pairs for s in e.statements) == slots(
        records
    )
    result = modeling_oie.fine_tune(facts, tmp_path / "out", base=tiny_model, epochs=1)
    assert [problem.relation for problem in result.unaligned] == ["penned"]
    assert "penned" in (tmp_path / "out/unaligned.jsonl").read_text()


def test_an_adapter_learns_loads_anywhere_and_merges(tiny_model, tiny_adapter, tmp_path):
    moved = shutil.copytree(tiny_adapter, tmp_path / "moved")
    adapted = pipeline(TASK, model=str(moved))(SENTENCE)
    assert slots(pipeline(TASK, model=str(tiny_model))(SENTENCE)) == [("Ana", "sold", "a boat", "in May")]
    assert slots(adapted) == [("Ana", "sold", "in May", "a boat")]
    assert (moved / "model.safetensors").read_bytes() == (tiny_model / "model.safetensors").read_bytes()

    main(["merge", str(moved), "--output", str(tmp_path / "merged")])
    assert not list((tmp_path / "merged").glob("adapter*"))
    assert same_records(pipeline(TASK, model=str(tmp_path / "merged"))(SENTENCE), adapted)
    by_peft = PeftModel.from_pretrained(AutoModel.from_pretrained(tiny_model), moved).merge_and_unload()
    assert same_records(pipeline(TASK, model=by_peft, tokenizer=str(moved))(SENTENCE), adapted)


def test_a_recipe_takes_a_hub_style_data_set(tiny_model, examples_file, tmp_path):
    (tmp_path / "set").mkdir()
    shutil.copy(examples_file, tmp_path / "set/train.jsonl")
    (tmp_path / "r.yaml").write_text(
        f"base: {tiny_model}\nstages:\n- data: [{{dataset: {tmp_path / 'set'}, limit: 20}}]"
    )
    main(["train", str(tmp_path / "r.yaml"), "--output", str(tmp_path / "out")])
    assert "20 sentences" in (tmp_path / "out/README.md").read_text()
    options = ["--data", tmp_path / "set", "--base", tiny_model, "--lora", "--epochs", 1, "--output", tmp_path / "lora"]
    main(["train", "fine-tune", *map(str, options)])
    assert "36 sentences" in (tmp_path / "lora/README.md").read_text()
    assert (tmp_path / "lora/adapter_model.safetensors").exists()


@pytest.mark.parametrize(("name", "pickled"), [("model", "pytorch_model"), ("adapter_model", "adapter_model")])
def test_pickled_weights_are_not_loaded(tiny_adapter, tmp_path, name, pickled):
    folder = shutil.copytree(tiny_adapter, tmp_path / "copy")
    torch.save(load_file(folder / f"{name}.safetensors"), folder / f"{pickled}.bin")
    (folder / f"{name}.safetensors").unlink()
    with pytest.raises(OSError, match="safetensors"):
        AutoModel.from_pretrained(folder)

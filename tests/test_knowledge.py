import json
from itertools import islice

import pytest
import torch
import yaml
from datasets import load_dataset
from torch.nn.functional import logsigmoid
from transformers import AlbertConfig, AutoModel, AutoModelForMaskedLM, BertConfig, ElectraConfig, pipeline

import modeling_oie
from modeling_oie.cli import main
from modeling_oie.datasets_scripts.cloze import LAMA, Wiki27KCloze
from modeling_oie.datasets_scripts.knowledge_graphs import Wiki27K, Wikidata5M, described_triples, read_descriptions
from modeling_oie.metrics.cloze_hits import hit_samples
from modeling_oie.metrics.link_prediction import rank_samples
from modeling_oie.modeling_knowledge import first_token_states
from modeling_oie.train_scripts.knowledge_family import KNOWLEDGE, Fact, load_masked_lm
from modeling_oie.train_scripts.probing import Prober
from modeling_oie.train_scripts.recipe import Recipe
from tests.helpers import ROOT, TINY

TOWNS = "paris rome oslo bern lima cairo delhi tokyo".split()
LANDS = "france italy norway switzerland peru egypt india japan".split()
FACTS = [Fact((101, 5, 102), (101, 6, 7, 102), (101, 8 + n, 9, 102), (101, 20, 102)) for n in range(3)]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    triples = [f"{town}\tin\t{land}" for town, land in zip(TOWNS, LANDS, strict=True)]
    (folder / "triples.tsv").write_text("\n".join([*triples, "atlantis\tin\tperu"]))
    (folder / "texts.tsv").write_text("\n".join(f"{name}\tthe name {name}" for name in (*TOWNS, *LANDS, "in")))
    return {"file": str(folder / "triples.tsv"), "descriptions": str(folder / "texts.tsv")}


@pytest.fixture(scope="module")
def recipe(graph, tokenizer, tmp_path_factory):
    # With the usual small weights, an untrained encoder's first token hardly depends on the text.
    torch.manual_seed(0)
    tiny_encoder = str(tmp_path_factory.mktemp("encoder"))
    AutoModel.from_config(BertConfig(**TINY, initializer_range=0.2)).save_pretrained(tiny_encoder)
    tokenizer.save_pretrained(tiny_encoder)
    stage = {"data": [graph], "epochs": 200, "learning_rate": 5e-3}
    settings = {"family": "knowledge", "encoder": tiny_encoder, "precision": "no", "dev": graph, "report": [graph]}
    steady = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    return settings | {"stages": [stage], "encoder_options": steady}


@pytest.fixture(scope="module")
def taught(recipe, tmp_path_factory):
    return modeling_oie.train(Recipe.model_validate(recipe), tmp_path_factory.mktemp("taught"))


@pytest.mark.parametrize("kind", ["random", "swapped"])
@pytest.mark.parametrize("config", [BertConfig, AlbertConfig, ElectraConfig])
def test_the_loss_is_the_thesiss_and_reaches_every_weight(config, kind, tokenizer, tmp_path):
    source = AutoModel.from_config(config(**TINY))  # it has no masked-word head
    source.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    model = KNOWLEDGE.build(str(tmp_path), {}, {"negative_kind": kind, "margin": 25.0, "mask_rate": 1.0}).eval()
    assert torch.equal(model.get_input_embeddings().weight, source.get_input_embeddings().weight)
    batch = KNOWLEDGE.collate([fact._replace(head=fact.tail, stranger=fact.tail) for fact in FACTS[:1]], model.config)
    # With one entity in every role, each negative lies as far as the triple does.
    distance = first_token_states(model.masked_lm, batch["input_ids"], batch["attention_mask"])[1].abs().sum()
    torch.testing.assert_close(model(**batch).knowledge_loss, -logsigmoid(25 - distance) - logsigmoid(distance - 25))

    is_word = torch.tensor([False, True, True, False])
    labels = batch["input_ids"].masked_fill(~is_word, -100)
    language = model.masked_lm(batch["input_ids"].masked_fill(is_word, tokenizer.mask_token_id), labels=labels).loss
    torch.testing.assert_close(model(**batch).loss - model(**batch).knowledge_loss, language)
    model(**KNOWLEDGE.collate(FACTS, model.config)).loss.backward()
    assert all(weight.grad is not None for weight in model.parameters())


def test_a_users_graph_is_learnt_and_its_gaps_are_reported(taught):
    assert taught.dev_scores["mrr"] > 0.6
    (gap,) = map(json.loads, (taught.output / "undescribed.jsonl").read_text().splitlines())
    assert (gap["place"][-6:], gap["reason"]) == ("line 9", "nothing describes atlantis")
    assert "| after |" in (taught.output / "README.md").read_text()


@pytest.mark.parser("en_core_web_sm")
@pytest.mark.parametrize("family", ["anchor", "tagger", "generator"])
def test_every_family_takes_the_result_as_its_encoder(taught, tiny_recipe, family, tmp_path):
    frozen = {"freeze_word_embeddings": True, "model": {}, "family": family, "encoder": str(taught.output), "dev": None}
    modeling_oie.train(Recipe.model_validate(tiny_recipe | frozen), tmp_path, max_steps=1)
    assert torch.equal(*(AutoModel.from_pretrained(f).get_input_embeddings().weight for f in (tmp_path, taught.output)))


def test_it_is_published_as_an_ordinary_model_with_no_local_path(taught, tmp_path):
    main(["publish", str(taught.output), "--folder", str(tmp_path)])
    assert type(AutoModelForMaskedLM.from_pretrained(tmp_path)).__name__ == "BertForMaskedLM"
    for file in tmp_path.iterdir():
        assert file.name != "training_state.safetensors"
        assert str(taught.output.parent).encode() not in file.read_bytes(), file


def test_the_probe_agrees_with_the_fill_mask_pipeline(taught, tokenizer):
    sentences, fill = (
        ["the name [MASK]", "the [MASK] rome is long", "[MASK]"],
        pipeline("fill-mask", str(taught.output)),
    )
    guesses = fill(sentences)
    answers = [guesses[0][0]["token_str"], guesses[1][2]["token_str"], "two words"]
    rows = [{"sentence": sentence, "answer": answer} for sentence, answer in zip(sentences, answers, strict=True)]
    samples = Prober(load_masked_lm(str(taught.output)), tokenizer, 64).cloze_samples(rows)
    assert samples == {name: pytest.approx(values, 1e-3) for name, values in hit_samples(guesses, answers).items()}
    assert (samples["precision_at_2"], samples["precision_at_3"]) == ([1, 0, 0], [1, 1, 0])


def test_link_prediction_filters_known_answers_and_shares_ties():
    def triple(*numbers):
        return dict(
            zip("head relation tail head_text relation_text tail_text".split(), map(str, numbers * 2), strict=True)
        )

    def embed(texts):
        return torch.tensor([[float(text)] for text in texts])

    # 0 + 5 lies nearer to 5 (known) and 6 than to 7, and as near to 3. 7 - 5 lies nearer to 3 than to 0.
    known = [triple(0, 5, 5), triple(6, 1, 3), triple(0, 5, 7)]
    assert rank_samples(embed, known[2:], lambda: known)["mrr"] == pytest.approx([1 / 2.5, 1 / 2])


def test_files_as_people_save_them(tmp_path):
    (tmp_path / "triples").write_bytes("\ufeffa\tr\tb \t\r\n\t\t\r\n\r\n".encode())
    (tmp_path / "texts").write_bytes('\ufeffa\t"Å"\r\na\ta town\r\nr\tin\r\nb\t\r\n'.encode())
    ((_, triple),) = described_triples(tmp_path / "triples", read_descriptions(tmp_path / "texts"))
    assert list(triple.values()) == ["a", "r", "b", '"Å", a town', "in", ""]


@pytest.mark.parametrize(
    ("content", "message"), [(b"a\tr\tb\na,r,b", "line 2: expected 3 columns"), ("a".encode("utf-16"), "not UTF-8")]
)
def test_a_malformed_file_is_named(recipe, graph, tmp_path, content, message):
    (tmp_path / "bad.tsv").write_bytes(content)
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(recipe | {"dev": graph | {"file": "bad.tsv"}}))
    with pytest.raises(SystemExit, match=f"bad.tsv.*{message}"):
        main(["train", str(tmp_path / "recipe.yaml"), "--output", str(tmp_path / "out")])


def test_data_of_the_wrong_kind_is_refused(recipe, tiny_recipe):
    with pytest.raises(ValueError, match="family: knowledge"):
        Recipe.model_validate(recipe | {"family": "anchor"})
    with pytest.raises(ValueError, match="takes a graph"):
        Recipe.model_validate(recipe | {"dev": tiny_recipe["dev"]})


def test_wikidata5m_is_streamed_from_its_files(tmp_path, monkeypatch):
    monkeypatch.setenv("OIE_DATA_DIR", str(tmp_path))
    (tmp_path / "wikidata5m").mkdir()
    files = {
        "transductive_train": "Q1\tP1\tQ2\nnever read",
        "relation": "P1\tpart of\tin",
        "text": "Q1\tOslo is a city.",
    }
    for name, content in files.items():
        (tmp_path / f"wikidata5m/wikidata5m_{name}.txt").write_text(content)
    assert list(next(Wikidata5M.read("train")).values())[3:] == ["Oslo is a city.", "part of", ""]
    with pytest.raises(FileNotFoundError, match="transductive_valid"):
        Wikidata5M.read("dev")


@pytest.mark.data
def test_the_shared_sets(tmp_path):
    triples = list(Wiki27K.read("train"))
    assert len(triples) == 74_793
    assert all(all(triple.values()) and "\\u" not in triple["head_text"] for triple in triples)
    assert [len(list(LAMA.read("test", config))) for config in LAMA.CONFIGS] == [2937, 1825]
    assert all(row["sentence"].count("[MASK]") == 1 for row in islice(Wiki27KCloze.read("test"), 2000))
    main(["dataset", "wiki27k", "--split", "dev", "--folder", str(tmp_path)])
    assert next(iter(load_dataset(str(tmp_path), split="dev", streaming=True))) == next(Wiki27K.read("dev"))


@pytest.mark.data
def test_the_recipe_runs_from_raw_data_and_its_card_is_of_that_recipe(tmp_path):
    main(["train", "knowledge", "--output", str(tmp_path), "--max-steps", "1"])
    assert (
        len({card.read_text().split("```")[3] for card in (tmp_path / "README.md", ROOT / "model_cards/knowledge.md")})
        == 1
    )

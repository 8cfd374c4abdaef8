from itertools import product

import pytest
import torch
from transformers import AlbertConfig, AlbertModel, AutoModel, pipeline

from modeling_oie import TaggerConfig, TaggerModel
from modeling_oie.configuration_tagger import CHOICES
from modeling_oie.datasets_scripts.user_data import checked_rows
from modeling_oie.decoding import without_near_duplicates
from modeling_oie.parts_of_speech import POS_IDS, Reading, main_verbs, parts_of_speech, tagger_inputs
from modeling_oie.record import TASK, slot_text
from modeling_oie.statements import Statement
from modeling_oie.train_scripts.encoder_cache import cache_frozen_outputs
from modeling_oie.train_scripts.examples import make_examples
from modeling_oie.train_scripts.recipe import Recipe, load_recipe
from modeling_oie.train_scripts.tagger_family import TAGGER, tags_of
from tests.family_checks import TEXTS, check_lora_and_publishing, check_recipe_and_card, trained
from tests.helpers import EXAMPLES, TINY, found, slots

pytestmark = pytest.mark.parser("en_core_web_sm")

SMALL = {"hidden_size": 16, "pos_size": 4, "attention_heads": 2, "attention_head_size": 5, "feed_forward_size": 16}
ALBERT = {**TINY, "embedding_size": 8}
COMBINATIONS = [
    dict(zip((*CHOICES, "hinting", "freeze_backbone"), values, strict=True))
    for values in product(*CHOICES.values(), (False, True), (True, False))
    if (values[3] == "a" or values[2] in ("lstm", "mlp")) and (values[0] == "pretrained" or values[5])
]


@pytest.fixture(scope="module")
def recipe(tiny_recipe, tmp_path_factory, tokenizer):
    folder = tmp_path_factory.mktemp("albert")
    torch.manual_seed(0)
    AlbertModel(AlbertConfig(**ALBERT)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    model = {**SMALL, "hidden_size": 32, "pos_size": 16, "dropout": 0.0}
    return tiny_recipe | {"family": "tagger", "encoder": str(folder), "model": model}


@pytest.mark.parametrize("blocks", COMBINATIONS, ids=lambda blocks: "-".join(map(str, blocks.values())))
def test_every_combination_steps_saves_reloads_extracts_and_ignores_padding(blocks, examples, encoder, tmp_path):
    torch.manual_seed(0)
    triples_only = COMBINATIONS.index(blocks) % 3 == 0
    model = TaggerModel(TaggerConfig(AlbertConfig(**ALBERT), **blocks, **SMALL, triples_only=triples_only)).train()
    batch = TAGGER.collate(examples, model.config)
    model(**batch).loss.backward()
    idle = {name.split(".")[0] for name, weight in model.named_parameters() if weight.grad is None}
    assert idle == ({"backbone"} if blocks["embedding"] == "pretrained" and blocks["freeze_backbone"] else set())
    before = model.eval()(**batch).loss
    torch.optim.SGD(model.parameters(), 1e-3).step()
    assert model(**batch).loss < before
    for weight in model.prediction.parameters():  # an untrained block gives near ties, which rounding would break
        torch.nn.init.normal_(weight, std=0.5)

    model.save_pretrained(tmp_path)
    loaded = AutoModel.from_pretrained(tmp_path)
    apart = [TAGGER.collate([example], model.config) for example in examples]
    total = sum(loaded(**own).loss * own["word_count"] for own in apart)
    torch.testing.assert_close(total, model(**batch).loss * batch["word_count"], rtol=1e-4, atol=1e-4)
    pieces = [piece for text in TEXTS for piece in encoder.pieces(text)]
    together, alone = model.predict(pieces), [loaded.predict([piece])[0] for piece in pieces]
    assert [[s[:-1] for s in own] for own in together] == [[s[:-1] for s in own] for own in alone]
    assert [s.score for own in together for s in own] == pytest.approx([s.score for o in alone for s in o], abs=1e-3)
    assert blocks["hinting"] or together[0]


@pytest.mark.parametrize(
    "blocks",
    [
        {"prediction": "lstm"},
        {"prediction": "crf", "encoding": "bilstm", "embedding": "word-piece"},
        {"prediction": "span", "encoding": "bilstm-cnn", "freeze_backbone": False},
        {"prediction": "mlp", "hinting": True},
    ],
    ids=lambda blocks: blocks["prediction"],
)
def test_each_prediction_block_learns_and_gives_the_record(recipe, tmp_path, blocks):
    extract = pipeline(TASK, model=str(trained(recipe, tmp_path, **blocks)))
    texts = ["Results\n\n" + row["sentence"] for row in EXAMPLES]
    assert [slots(records) for records in extract(texts)] == [slots(row["tuples"]) for row in EXAMPLES]
    (record,) = extract(text := "Our town did not build a boat in May.")
    assert (record["negated"], slot_text(text, record["offsets"]["relation"])) == (True, "did not build")


@pytest.mark.parametrize("embedding", CHOICES["embedding"])
def test_lora_merging_and_publishing(recipe, tmp_path, embedding):
    check_lora_and_publishing(trained(recipe, tmp_path / "base", embedding=embedding), tmp_path)
    assert "spacy download en_core_web_sm" in (tmp_path / "repository/README.md").read_text()


def test_training_leaves_a_frozen_encoder_alone_and_starts_word_pieces_from_it(recipe, tmp_path):
    source = AlbertModel.from_pretrained(recipe["encoder"])
    frozen = AutoModel.from_pretrained(trained(recipe, tmp_path))
    assert all(torch.equal(w, source.state_dict()[name]) for name, w in frozen.backbone.state_dict().items())
    simple = TAGGER.build(recipe["encoder"], {}, {"embedding": "word-piece"})
    assert torch.equal(simple.word_pieces.weight, source.get_input_embeddings().weight)


def test_a_frozen_encoders_outputs_are_computed_once_and_shared(recipe, examples):
    first, second, other = (
        TAGGER.build(recipe["encoder"], {}, {"prediction": p}).eval() for p in ("crf", "mlp", "mlp")
    )
    torch.nn.init.normal_(other.get_input_embeddings().weight)
    batch, calls = TAGGER.collate(examples, first.config), []
    exact = second(**batch).loss
    for model in (first, second, other):
        cache_frozen_outputs(model)
        model.backbone.register_forward_hook(lambda backbone, *_: calls.append(backbone))
        model(**batch)
    torch.testing.assert_close(second(**batch).loss, exact, rtol=1e-3, atol=1e-3)
    assert calls == [first.backbone, other.backbone]


def test_a_hint_is_a_token_before_its_verb_and_auxiliaries_get_none(encoder):
    (piece,) = encoder.pieces("Orbix has not been selling what it has.")
    (pos,) = parts_of_speech([piece], "en_core_web_sm")
    assert [piece.words[index] for index in main_verbs(piece.words, pos)] == ["selling", "has"]
    inputs, place = tagger_inputs([Reading(piece, pos, 4)], 103), piece.word_starts[4]
    assert inputs["input_ids"][0].tolist() == [*piece.token_ids[:place], 103, *piece.token_ids[place:]]
    assert inputs["pos_ids"][0, place : place + 2].tolist() == [POS_IDS["hint"], POS_IDS["VBG"]]
    assert set(inputs["pos_ids"][0, 1 : piece.word_starts[1]]) == {POS_IDS[pos[0]]}  # each piece has its word's tag


def test_labels_are_well_formed():
    statement = Statement([0, 1, 3], [4, 6], [7], [[8], [9]], [], "", 6, 1.0)
    assert tags_of(statement, 11, triples_only=False) == [1, 2, 0, 0, 3, 0, 3, 5, 7, 7, 0]
    assert tags_of(statement, 11, triples_only=True) == [1, 2, 0, 0, 0, 0, 3, 5, 0, 0, 0]


def test_one_statement_stays_for_each_predicate():
    sells, sells_to, buys = (
        Statement([0], relation, [9], [], [], "", anchor, score)
        for relation, anchor, score in (([1, 2, 3], 3, 0.2), ([1, 2, 3, 4], 3, 0.4), ([1, 2, 6], 6, 0.1))
    )
    assert [s.relation for s in without_near_duplicates([sells, sells_to, buys])] == [sells_to.relation, buys.relation]


def test_what_a_tagger_cannot_learn_is_reported(encoder):
    tuples = [found("Hart", "is", "a poet"), found("Hart", "wrote", "plays"), found("Hart", "wrote", "songs")]
    rows = checked_rows([("", {"sentence": "Hart, a poet, wrote plays and songs.", "tuples": tuples})])
    (example,), (problem,) = make_examples(rows, encoder, ["", "is"], check=TAGGER.check)
    assert (len(example.statements), problem.reason) == (2, "a tagger cannot add 'is' to a relation")


def test_the_defaults_are_those_of_tables_a2_and_3_3():
    best, other = TaggerConfig(), TaggerConfig(encoding="bilstm")
    assert (best.backbone_config.model_type, best.backbone_config.hidden_size) == ("albert", 768)
    assert (best.hidden_size, best.encoding_layers, other.hidden_size, other.encoding_layers) == (512, 1, 128, 2)
    paper = load_recipe("tagger-paper")
    settings = paper.batch_size, paper.stages[0].head_learning_rate, paper.max_gradient_norm, paper.weight_decay
    assert settings == (128, 5e-4, 2, 1e-5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prediction": "crf", "scheme": "b"}, "scheme 'b' cannot go with prediction 'crf'"),
        ({"prediction": "span", "scheme": "d"}, "scheme 'd' cannot go with prediction 'span'"),
        ({"encoding": "gru"}, "encoding: 'gru' is not one of"),
        ({"hinting": "maybe"}, "model.hinting"),
        ({"best_taggings": 0}, "best_taggings: 0 is not"),
    ],
)
def test_impossible_blocks_are_refused_by_name(recipe, options, message):
    with pytest.raises(ValueError, match=message):
        Recipe.model_validate(recipe | {"model": options})


def test_a_missing_spacy_model_gives_its_command(recipe, tmp_path):
    with pytest.raises(FileNotFoundError, match="python -m spacy download en_core_web_xs"):
        trained(recipe, tmp_path, parser="en_core_web_xs")


@pytest.mark.data
@pytest.mark.parser("en_core_web_trf")
def test_the_tagger_recipe_runs_from_raw_data_and_its_card_is_of_that_recipe(tmp_path):
    check_recipe_and_card("tagger", tmp_path)

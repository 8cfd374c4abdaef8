import pytest
import torch
from transformers import AutoModel

from modeling_oie import Seq2SeqConfig, Seq2SeqModel
from modeling_oie.loading import load_pipeline
from modeling_oie.train_scripts.recipe import load_recipe
from modeling_oie.train_scripts.seq2seq_family import SEQ2SEQ
from tests.family_checks import TEXTS, TWO_FACTS, check_lora_and_publishing, check_recipe_and_card, trained
from tests.helpers import EXAMPLES, slots

SMALL = {"hidden_size": 32, "feed_forward_size": 64, "attention_heads": 4, "layers": 1, "dropout": 0.0}


@pytest.fixture(scope="module")
def recipe(tiny_recipe):
    stage = tiny_recipe["stages"][0] | {"epochs": 50, "learning_rate": 5e-3}
    return tiny_recipe | {"family": "seq2seq", "model": SMALL | {"constrained": True}, "stages": [stage]}


@pytest.fixture(scope="module")
def two_facts(recipe, tmp_path_factory):
    return trained(recipe, tmp_path_factory.mktemp("seq2seq"), TWO_FACTS, first_tokens=3)


@pytest.mark.parametrize("constrained", [False, True])
def test_it_learns_and_gives_the_record(recipe, tmp_path, constrained):
    extract = load_pipeline(str(trained(recipe, tmp_path, constrained=constrained)))
    assert list(map(slots, extract([row["sentence"] for row in EXAMPLES]))) == [slots(r["tuples"]) for r in EXAMPLES]


def test_first_tokens_give_several_tuples(two_facts):
    row = TWO_FACTS[0]
    assert slots(load_pipeline(str(two_facts))(row["sentence"], threshold=0)) == slots(row["tuples"])
    one = load_pipeline(str(two_facts), model_kwargs={"first_tokens": 1})
    assert len(one(row["sentence"], threshold=0)) == 1


def test_cached_batched_decoding_equals_uncached_decoding_alone(two_facts, encoder):
    model = AutoModel.from_pretrained(two_facts)
    pieces = [piece for text in (*TEXTS, TWO_FACTS[0]["sentence"]) for piece in encoder.pieces(text)]
    together = model.write(pieces)
    model.backbone.generation_config.use_cache = False
    for piece, own in zip(pieces, together, strict=True):
        assert model.write([piece])[0] == [(written, pytest.approx(score, abs=1e-4)) for written, score in own]


def test_constrained_decoding_keeps_to_the_sentences_words(two_facts, encoder):
    (piece,) = encoder.pieces("Cranes lift steel.")
    for constrained in (True, False):
        model = AutoModel.from_pretrained(two_facts, constrained=constrained)
        tokens = {t for written, _ in model.write([piece])[0] for w in written if not isinstance(w, int) for t in w}
        assert (tokens <= {*piece.token_ids, *model.config.added_token_ids}) == constrained


def test_the_four_confidences(two_facts, encoder):
    pieces, scores = list(encoder.pieces(TWO_FACTS[0]["sentence"])), []
    for confidence in ("minimum", "percentile", "mean", "constant"):
        scores.append(AutoModel.from_pretrained(two_facts, confidence=confidence).write(pieces)[0][0][1])
    assert 0 < scores[0] < scores[1] < scores[2] < scores[3] == 1


def test_the_constrained_loss_is_the_smoothed_loss_over_the_allowed_tokens(tiny_encoder, examples):
    model = SEQ2SEQ.build(tiny_encoder, {}, SMALL | {"constrained": True}).eval()
    batch = SEQ2SEQ.collate(examples[:1], model.config)
    allowed = sorted({*batch["input_ids"][0].tolist(), *model._free_tokens()})
    logits = model.backbone(batch["input_ids"], labels=batch["labels"]).logits[0][:, allowed]
    targets = torch.tensor([allowed.index(token) for token in batch["labels"][0]])
    expected = torch.nn.functional.cross_entropy(logits, targets, reduction="sum", label_smoothing=0.1)
    torch.testing.assert_close(model(**batch).loss * batch["word_count"], expected)


def test_embeddings_start_from_the_encoders(tiny_encoder):
    source = AutoModel.from_pretrained(tiny_encoder).get_input_embeddings().weight
    model = SEQ2SEQ.build(tiny_encoder, {}, SMALL)
    assert model.get_output_embeddings().weight is model.get_input_embeddings().weight
    own = model.get_input_embeddings().weight[: len(source)]
    likeness = torch.stack([(table[1:200] @ table[200:400].T).flatten() for table in (source, own)])
    assert likeness.corrcoef()[0, 1] > 0.8
    assert not own[:, :4].any()  # left to the positions


def test_lora_merging_and_publishing(recipe, tmp_path):
    check_lora_and_publishing(trained(recipe, tmp_path / "base"), tmp_path)


def test_the_paper_recipe_has_the_papers_sizes():
    paper = load_recipe("seq2seq-paper")
    with torch.device("meta"):
        sizes = Seq2SeqModel(Seq2SeqConfig(**paper.model)).backbone.config
    assert (sizes.d_model, sizes.decoder_ffn_dim, sizes.encoder_attention_heads) == (768, 1200, 6)
    assert (sizes.encoder_layers, sizes.decoder_layers, paper.batch_tokens) == (5, 5, 9000)


@pytest.mark.data
@pytest.mark.parser("en_core_web_trf")
def test_the_recipe_runs_from_raw_data_and_its_card_is_of_that_recipe(tmp_path):
    check_recipe_and_card("seq2seq", tmp_path)

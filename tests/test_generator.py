from itertools import product

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModel, BertConfig, ElectraConfig

from modeling_oie import GeneratorConfig, GeneratorModel
from modeling_oie.configuration_generator import CHOICES
from modeling_oie.encoding_blocks import GraphAttentionEncoding
from modeling_oie.linear_form import END, START
from modeling_oie.loading import load_pipeline
from modeling_oie.modeling_generator import Discriminator, visibility
from modeling_oie.train_scripts.generator_family import GENERATOR
from modeling_oie.train_scripts.recipe import Recipe, load_recipe
from tests.family_checks import TEXTS, TWO_FACTS, check_lora_and_publishing, check_recipe_and_card, trained
from tests.helpers import EXAMPLES, TINY, slots

pytestmark = pytest.mark.parser("en_core_web_sm")

SMALL = {
    **dict.fromkeys(("embedding_layers", "encoding_layers", "decoding_layers", "attention_heads", "feedback_heads"), 2),
    **dict.fromkeys(("pos_size", "dependency_size", "attention_head_size", "beams"), 4),
    "discriminator_layers": 1,
    "hidden_size": 16,
    "feed_forward_size": 16,
    "vocabulary_size": 2010,
    "dropout": 0.0,
}
BACKBONES = {"bert": BertConfig(**TINY), "electra": ElectraConfig(**TINY, embedding_size=8)}
EMBEDDERS = [*BACKBONES, *CHOICES["embedding"][1:]]
COMBINATIONS = list(product(EMBEDDERS, CHOICES["encoding"], CHOICES["decoding"]))


def tiny(embedder="bert", **options):
    torch.manual_seed(0)
    embedding = "pretrained" if embedder in BACKBONES else embedder
    config = GeneratorConfig(BACKBONES.get(embedder, BACKBONES["bert"]), embedding, **SMALL | options)
    model = GeneratorModel(config)
    model.discriminator = Discriminator(config) if config.discriminator else None
    return model


@pytest.fixture(scope="module")
def recipe(tiny_recipe):
    model = SMALL | {"hidden_size": 48, "follow_last_word": True, "decoding": "transformer", "decoding_layers": 1}
    return tiny_recipe | {"family": "generator", "model": model}


@pytest.mark.parametrize(("embedder", "encoding", "decoding"), COMBINATIONS)
def test_every_combination_steps_saves_reloads_and_extracts(embedder, encoding, decoding, examples, encoder, tmp_path):
    model = tiny(embedder, encoding=encoding, decoding=decoding).train()
    batch = GENERATOR.collate(examples, model.config)
    model(**batch).loss.backward()
    assert all(weight.grad is not None for weight in model.parameters() if weight.requires_grad)
    # The discriminator's loss jumps when another word is chosen, so the step is judged without it.
    discriminator, model.discriminator = model.discriminator, None
    model.zero_grad()
    before = model(**batch).loss
    before.backward()
    torch.optim.SGD(model.parameters(), 1e-3).step()
    assert model.eval()(**batch).loss < before
    model.discriminator = discriminator

    with torch.no_grad():
        model.pointer.vocabulary.bias[END] = 7  # an untrained model would never stop
        torch.nn.init.normal_(model.pointer.score.weight, std=3)  # nor tell the words apart
    model.save_pretrained(tmp_path)
    assert not any("discriminator" in name for name in load_file(tmp_path / "model.safetensors"))
    loaded = AutoModel.from_pretrained(tmp_path)
    pieces = [piece for text in TEXTS for piece in encoder.pieces(text)]
    together, alone = model.write(pieces), [loaded.write([piece])[0] for piece in pieces]
    assert all(together)
    assert [[p for _, p in own] for own in together] == [pytest.approx([p for _, p in own], 1e-3) for own in alone]
    assert len(loaded.predict(pieces)) == len(pieces)


@pytest.mark.parametrize(("decoding", "follows"), list(product(CHOICES["decoding"], (False, True))))
def test_cached_decoding_equals_uncached_and_sees_no_later_word(decoding, follows, examples):
    model = tiny(decoding=decoding, follow_last_word=follows).eval()
    for weight in model.pointer.parameters():
        torch.nn.init.normal_(weight, std=0.3)
    batch = GENERATOR.collate(examples[:2], model.config)
    source = model.pointer.source(model(**batch).word_states, batch["word_ids"])
    ids = torch.nn.functional.pad(batch["labels"].clamp(min=0), (1, 0), value=START)
    steps, _ = model.pointer(ids, source, [])
    whole, cache = model.pointer.probabilities(steps, source.word_ids[:, None].expand_as(steps.attention)), []
    torch.testing.assert_close(whole.sum(-1), torch.ones(ids.shape))
    for position in range(ids.shape[1]):  # here later words do not exist yet
        probabilities, cache = model.next_word(ids[:, position], source, cache)
        torch.testing.assert_close(probabilities, whole[:, position])
    earlier = steps.attention.cumsum(1) - steps.attention
    torch.testing.assert_close(steps.overlap, torch.minimum(steps.attention, earlier).sum(-1))


def test_the_discriminators_loss_reaches_the_generator(examples):
    model = tiny().train()
    model(**GENERATOR.collate(examples, model.config)).discriminator_loss.backward()
    for part in (model.pointer.switch, model.pointer.decoder, model.pointer.score, model.encoding):
        assert any(weight.grad.any() for weight in part.parameters())


def test_teacher_forcing_applies_in_training_alone_and_keeps_every_gradient(examples):
    forced, free = tiny(), tiny(teacher_forcing=0.0)
    batch = GENERATOR.collate(examples, forced.config)
    assert forced.eval()(**batch).loss == free.eval()(**batch).loss != free.train()(**batch).loss
    with torch.autocast("cpu", torch.bfloat16):
        free(**batch).loss.backward()
    assert all(weight.grad is not None for weight in free.pointer.parameters())


def test_graph_attention_reaches_only_neighbours_in_the_tree():
    is_visible = visibility(torch.tensor([[1, 1, 1, 2, 0]]), torch.tensor([[True] * 4 + [False]]))
    states = torch.randn(1, 5, 8, requires_grad=True)
    GraphAttentionEncoding(8, 1, 0.0, 2, 4)(states, is_visible)[0, 2].sum().backward()
    assert states.grad[0].any(-1).tolist() == [False, True, True, True, False]


@pytest.mark.parametrize("decoding", CHOICES["decoding"])
def test_each_decoder_learns_to_copy_words_outside_its_vocabulary(recipe, tmp_path, decoding):
    extract = load_pipeline(str(trained(recipe, tmp_path, decoding=decoding)))
    assert [slots(extract(row["sentence"])) for row in EXAMPLES] == [slots(row["tuples"]) for row in EXAMPLES]
    assert not any("discriminator" in name for name in load_file(tmp_path / "model.safetensors"))


def test_several_tuples_and_own_words(recipe, tmp_path):
    extract = load_pipeline(str(trained(recipe, tmp_path, TWO_FACTS)), threshold=0.1)
    assert slots(extract(TWO_FACTS[0]["sentence"])) == slots(TWO_FACTS[0]["tuples"])


def test_lora_merging_and_publishing(recipe, tmp_path):
    check_lora_and_publishing(trained(recipe, tmp_path / "base"), tmp_path)


def test_the_defaults_are_those_of_table_b11():
    config, other = GeneratorConfig(), GeneratorConfig(embedding="bilstm", encoding="transformer", decoding="bilstm")
    assert (config.backbone_config.model_type, config.backbone_config.num_hidden_layers) == ("electra", 12)
    assert (config.encoding_layers, config.decoding_layers, config.vocabulary_size) == (3, 6, 30522)
    assert (other.embedding_layers, other.encoding_layers, other.decoding_layers) == (3, 6, 3)
    paper = load_recipe("generator-paper")
    assert (paper.batch_size, paper.stages[0].head_learning_rate, paper.max_gradient_norm) == (128, 5e-4, 2)


@pytest.mark.parametrize("options", [{"decoding": "gru"}, {"teacher_forcing": 1.5}, {"hidden_size": 100}])
def test_bad_options_are_refused_by_name(recipe, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Recipe.model_validate(recipe | {"model": options})


@pytest.mark.data
@pytest.mark.parser("en_core_web_trf")
def test_the_recipe_runs_from_raw_data_and_its_card_is_of_that_recipe(tmp_path):
    check_recipe_and_card("generator", tmp_path)

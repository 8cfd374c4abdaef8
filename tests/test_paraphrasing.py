import pytest
from transformers import T5Config, T5ForConditionalGeneration

from modeling_oie.datasets_scripts.paraphrasing import Paraphraser, best_paraphrase
from modeling_oie.datasets_scripts.schema import plain_tuple
from modeling_oie.train_scripts.data import load_rows
from modeling_oie.train_scripts.recipe import Data, Recipe
from tests.helpers import EXAMPLES, slots

ROW = {
    "sentence": "Hart, a poet, sold the mill.",
    "tuples": [plain_tuple("is", ["Hart", "a poet"]), plain_tuple("sold", ["Hart", "the mill"])],
}


@pytest.mark.parametrize(
    ("candidates", "kept"),
    [
        (["Hart sold the mill.", "The mill was sold by Hart, a poet."], ["is", "sold"]),
        (["Hart, a poet, gave up the mill."], ["is"]),
        (["A writer got rid of it.", "hart a poet sold the mill"], []),
        (["Hart, a poet, never sold the mill.", "Has Hart, a poet, sold the mill?"], []),
    ],
)
def test_a_paraphrase_keeps_only_the_tuples_that_it_still_states(candidates, kept):
    row = best_paraphrase(ROW, candidates)
    assert [found["relation"] for found in (row["tuples"] if row else [])] == kept


def test_any_model_paraphrases_and_runs_once_for_a_sentence(tokenizer, examples_file, tmp_path, monkeypatch):
    sizes = {"d_model": 8, "d_kv": 4, "d_ff": 8, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 0}
    T5ForConditionalGeneration(T5Config(vocab_size=len(tokenizer), **sizes)).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    babbling = Data(file=examples_file, limit=3, paraphrase=Paraphraser(model=str(tmp_path)))
    assert list(load_rows(babbling)) == []

    monkeypatch.setattr(Paraphraser, "_write", lambda _, sentences, *__: [[f"So {text}"] for text in sentences])
    rows = [row for _, row in load_rows(babbling.model_copy(update={"limit": 4}))]
    assert [(row["sentence"], slots(row["tuples"])) for row in rows] == [
        (f"So {EXAMPLES[3]['sentence']}", slots(EXAMPLES[3]["tuples"]))
    ]


@pytest.mark.parametrize("key", ["dev", "report"])
def test_only_training_data_is_paraphrased(tiny_recipe, key):
    data = {"dataset": "carb", "split": "dev", "paraphrase": {"model": "any/model"}}
    with pytest.raises(ValueError, match="only training data"):
        Recipe.model_validate(tiny_recipe | {key: data if key == "dev" else [data]})

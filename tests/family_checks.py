"""What is asked of every one of the papers' families."""

import json

from safetensors.torch import load_file

import modeling_oie
from modeling_oie.cli import main
from modeling_oie.datasets_scripts.user_data import checked_rows
from modeling_oie.loading import load_pipeline
from modeling_oie.record import TASK
from modeling_oie.train_scripts.data import load_rows
from modeling_oie.train_scripts.recipe import Recipe
from tests.helpers import EXAMPLES, ROOT, found, run_python, same_records, slots
from tests.test_publishing import WITHOUT_THE_PACKAGE

TEXTS = ["Ana sold a boat.", "Notes", "The old firm did not build two red houses, which Tom wanted, last year."]
TWO_FACTS = [
    {
        "sentence": f"{who} met {whom}, {what}.",
        "tuples": [found(who, "met", whom), found(whom, "is", what)],
    }
    for who in ("Ana", "Our town", "The firm")
    for whom in ("Hart", "Ivo", "Tom", "Lena")
    for what in ("a poet", "an old friend", "one of us")
]


def trained(recipe, folder, rows=EXAMPLES, **options):
    recipe = Recipe.model_validate(recipe | {"model": recipe["model"] | options})
    return modeling_oie.train(recipe, folder, load=lambda *_: checked_rows(("", row) for row in rows)).output


def check_lora_and_publishing(base, folder):
    rows = [{**row, "tuples": [{**row["tuples"][0], "arguments": []}]} for row in EXAMPLES]
    text = rows[0]["sentence"]
    adapter = modeling_oie.fine_tune(rows, folder / "adapter", base=base, lora=True, epochs=40, precision="no").output
    assert any(w.any() for name, w in load_file(adapter / "adapter_model.safetensors").items() if "lora_" in name)
    expected = load_pipeline(str(adapter))(text)
    assert slots(expected) == slots(rows[0]["tuples"])
    modeling_oie.merge_adapter(adapter, folder / "merged")
    assert same_records(load_pipeline(str(folder / "merged"))(text), expected)
    main(["publish", str(adapter), "--folder", str(folder / "repository")])
    use = f"""
import json, transformers
extract = transformers.pipeline({TASK!r}, model="repository", trust_remote_code=True)
print(json.dumps(extract({text!r})))
"""
    printed = run_python("-c", WITHOUT_THE_PACKAGE + use, cwd=folder, HF_HOME=str(folder / "home"))
    assert same_records(json.loads(printed), expected)


def check_recipe_and_card(name, folder):
    modeling_oie.train(name, folder, max_steps=1, load=lambda data, _: load_rows(data, 4))
    assert load_pipeline(str(folder)).model.config.model_type == f"oie-{name}"
    recipes = [card.read_text().split("```")[3] for card in (folder / "README.md", ROOT / f"model_cards/{name}.md")]
    assert recipes[0] == recipes[1]

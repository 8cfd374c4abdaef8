import json
from collections import Counter

import pytest
import yaml

from modeling_oie.cli import main
from modeling_oie.datasets_scripts.bio import tuple_from_tags
from modeling_oie.datasets_scripts.downsampling import downsample
from modeling_oie.metrics.overlong import overlong_counts
from modeling_oie.train_scripts.data import load_rows
from modeling_oie.train_scripts.grid import load_grid
from modeling_oie.train_scripts.grid_results import paired_tests
from modeling_oie.train_scripts.recipe import Data
from tests.helpers import found


def test_any_part_of_table_3_1_can_be_selected():
    whole = dict.fromkeys(("embedder", "encoder", "predictor", "scheme"), ("all",))
    assert len(load_grid("tagger", whole)[1]) == 80
    (run,) = load_grid("tagger", {"encoder": ["bilstm"], "predictor": ["crf"], "scheme": ["a", "b"]})[1]
    assert run.recipe.model.items() >= {"encoding": "bilstm", "prediction": "crf", "triples_only": True}.items()


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        (["predictor=crf", "scheme=b"], "scheme 'b' cannot go with prediction 'crf'"),
        (["sheme=a"], "no axis 'sheme'"),
        (["scheme=e"], "the values are a, b, c, d and all"),
    ],
)
def test_a_bad_selection_is_refused(tmp_path, selection, message):
    with pytest.raises(SystemExit, match=message):
        main(["grid", "tagger", "--output", str(tmp_path), "--select", *selection])


@pytest.mark.parser("en_core_web_sm")
def test_a_grid_resumes_and_notices_a_changed_recipe(tiny_recipe, examples_file, tmp_path, capsys):
    grid = {
        "recipe": tiny_recipe | {"family": "tagger", "model": {"hidden_size": 16, "prediction": "mlp"}},
        "axes": {
            "encoder": {name: {"model": {"encoding": name}} for name in ("none", "bilstm")},
            "scheme": {name: {"model": {"scheme": name}} for name in "ad"},
        },
        "parts": [{"encoder": ["all"], "scheme": ["all"]}],
        "scores": [{"file": str(examples_file), "metric": "head"}],
        "spans": {"file": str(examples_file)},
        "paired": ["scheme"],
    }
    (tmp_path / "grid.yaml").write_text(yaml.safe_dump(grid, sort_keys=False))
    command = ["grid", str(tmp_path / "grid.yaml"), "--output", str(tmp_path / "runs"), "--max-steps", "5"]
    main([*command, "--select", "scheme=d"])
    assert "none_d" in capsys.readouterr().out
    main([*command, "--json"])
    printed = capsys.readouterr()
    assert ("none_d" in printed.err, "bilstm_d" in printed.err) == (False, True)
    results = json.loads(printed.out)
    assert (len(results["runs"]), [test["pairs"] for test in results["paired_tests"]]) == (4, [2, 2])
    with pytest.raises(SystemExit, match="another recipe"):
        main([*command[:-1], "6"])


def test_the_t_test_pairs_runs_that_differ_only_in_scheme():
    scores = {("lstm", "a"): 0.3, ("lstm", "d"): 0.6, ("mlp", "a"): 0.1, ("mlp", "d"): 0.2, ("crf", "a"): 0.9}
    results = [{"setting": {"predictor": p, "scheme": s}, "scores": {"f1": f1}} for (p, s), f1 in scores.items()]
    (test,) = paired_tests(load_grid("tagger")[0], results)
    # t = 2 with one degree of freedom
    assert (test["pairs"], test["difference"], test["p_value"]) == pytest.approx((2, 0.2, 0.2952), abs=1e-4)


def test_overlong_counts():
    words = "So Ana sold boats last year again".split()
    sentence, gold = tuple_from_tags(words, "O A0-B P-B A1-B O O O".split(), 2)
    _, predicted = tuple_from_tags(words, "A0-B A0-I P-B A1-B A1-I A1-I O".split(), 2)
    counts = overlong_counts([sentence], [[{**predicted, "score": 1}]], [[gold]])
    expected = {"subject_prefix": 1, "object_suffix": 2, "outside_kept": 0.25}
    assert {name: count for name, count in counts.items() if count} == expected


def rows_with(counts):
    return [
        {"sentence": f"Ana has {verb} {number}", "tuples": [found("Ana", f"has {verb}", str(number))]}
        for verb, count in counts.items()
        for number in range(count)
    ]


def test_downsampling_follows_the_quotas_of_section_3_4():
    rows = rows_with({"sung": 49, "won": 50, "cut": 499, "met": 500, "lost": 1000, "made": 10_000, "said": 100_001})
    kept = list(downsample(lambda: rows))
    counts = Counter(row["sentence"].split()[2] for row in kept)
    assert counts == {"won": 50, "cut": 50, "met": 200, "lost": 500, "made": 1000, "said": 3000}
    assert sum(int(row["tuples"][0]["object"]) for row in kept[-3000:]) / 3000 == pytest.approx(50_000, rel=0.05)
    assert kept == list(downsample(lambda: rows)) != list(downsample(lambda: rows, seed=1))


def test_a_recipe_downsamples_any_corpus(tmp_path):
    (tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, rows_with({"sung": 3, "won": 70}))))
    assert len(list(load_rows(Data(file=tmp_path / "mine.jsonl", downsample=True)))) == 50

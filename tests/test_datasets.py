import os
import zipfile
from pathlib import Path

import pytest
from datasets import get_dataset_config_names, load_dataset

from modeling_oie.cli import main
from modeling_oie.datasets_scripts import files
from modeling_oie.datasets_scripts.bio import bio_tags
from modeling_oie.datasets_scripts.builder import FEATURES
from modeling_oie.datasets_scripts.catalogue import BUILDERS
from modeling_oie.datasets_scripts.overlap import NearCopies, benchmark_test_sentences
from modeling_oie.datasets_scripts.parse_labelled import label_text
from modeling_oie.datasets_scripts.raw_text import CORPORA, TextSource
from tests.helpers import slots

DATA = Path(os.environ.get("OIE_DATA_DIR", ""))


@pytest.mark.data
@pytest.mark.parametrize(
    ("name", "config", "split", "tuples"),
    [
        ("carb", None, "dev", 2548),
        ("oie2016", "tuples", "train", 5078),
        ("oie2016", "tuples", "test", 1730),
        ("oie2016", "bio", "dev", 1673),
        ("oie2016", "verbatim", "dev", 1673),
        ("re-oie2016", None, "test", 1508),
        ("lsoie", "wiki", "test", 5374),
        ("lsoie", "science", "test", 11628),
        ("cycleoie", "imojie", "train", 17328),
        ("cycleoie", "lsoie-gpt", "train", 26144),
    ],
)
def test_every_tuple_is_read(name, config, split, tuples):
    rows = list(BUILDERS[name].read(split, config))
    assert sum(len(row["tuples"]) for row in rows) == tuples
    assert FEATURES.encode_example(rows[0]) == rows[0]


@pytest.mark.data
def test_a_builder_also_works_the_datasets_way(tmp_path):
    builder = BUILDERS["carb"](cache_dir=str(tmp_path))
    builder.download_and_prepare()
    assert builder.as_dataset()["test"].num_rows == 634


@pytest.mark.data
def test_lsoie_conll_form_round_trips(tmp_path, monkeypatch):
    (sample,) = (DATA / "lsoie/data").glob("*/*.conll")
    archive = tmp_path / "lsoie/dataset_creation/lsoie_data/lsoie_data.zip"
    archive.parent.mkdir(parents=True)
    with zipfile.ZipFile(archive, "w") as file:
        file.write(sample, "lsoie_data/lsoie_science_dev.conll")
    monkeypatch.setenv("OIE_DATA_DIR", str(tmp_path))
    rows = list(BUILDERS["lsoie"].read("dev", "science"))
    tags = [bio_tags(row["sentence"], found) for row in rows for found in row["tuples"]]
    blocks = [
        [line.split("\t")[7] for line in block.splitlines()] for block in sample.read_text().strip().split("\n\n")
    ]
    assert sorted(tags) == sorted(blocks)


def test_neural_oie_streams_and_checks_alignment(tmp_path, monkeypatch):
    monkeypatch.setenv("OIE_DATA_DIR", str(tmp_path))
    with pytest.raises(FileNotFoundError, match="Download"):
        next(BUILDERS["neural-oie"].read("train"))
    (folder := tmp_path / "neural-oie").mkdir()
    (folder / "neural_oie.sent").write_text("ana ate and slept .\nana ate and slept .\nit rains .\nno triple .\n")
    line = "<arg1> ana </arg1> <rel> {} </rel> <arg2> well </arg2>\n"
    (folder / "neural_oie.triple").write_text("".join(map(line.format, ["ate", "slept", "rains"])))
    rows = BUILDERS["neural-oie"].read("train")
    assert slots(next(rows)["tuples"]) == [("ana", "ate", "well"), ("ana", "slept", "well")]
    with pytest.raises(ValueError, match="no line 4"):
        list(rows)


def test_without_a_data_folder_files_are_downloaded(hub, monkeypatch, tmp_path):
    assert files.Upstream("f", "o/r", "abc").url("a.tsv") == "https://raw.githubusercontent.com/o/r/abc/a.tsv"
    hub.repositories["model", "o/r"] = {"data/gold/dev.tsv": b"Ana swam .\tswam\tAna\tC: he said\n"}
    monkeypatch.delenv("OIE_DATA_DIR", raising=False)
    monkeypatch.setattr("datasets.config.DOWNLOADED_DATASETS_PATH", tmp_path)
    monkeypatch.setattr(files.Upstream, "url", lambda self, path: f"{hub.url}/o/r/resolve/{self.commit}/{path}")
    (row,) = BUILDERS["carb"].read("dev")
    assert (slots(row["tuples"]), row["tuples"][0]["context"]) == ([("Ana", "swam", "")], "he said")
    with pytest.raises(ConnectionError, match="OIE_DATA_DIR"):
        BUILDERS["carb"].read("test")


@pytest.mark.data
def test_an_exported_set_loads_and_streams(tmp_path):
    folder, cache = str(tmp_path / "oie2016"), str(tmp_path / "cache")
    main(["dataset", "oie2016", "--folder", folder])
    assert get_dataset_config_names(folder) == ["tuples", "verbatim", "bio"]
    rows = list(BUILDERS["oie2016"].read("dev", "bio"))
    assert load_dataset(folder, "bio", cache_dir=cache)["dev"].to_list() == rows
    assert next(iter(load_dataset(folder, "bio", split="dev", streaming=True))) == rows[0]
    assert "Stanovsky" in Path(folder, "README.md").read_text()


def test_near_copies():
    known = NearCopies(
        ["In 1990 , the town -LRB- then small -RRB- had 4,200 people and did n't have a school .", "Go home ."]
    )
    assert "In 1990, the town (then small) had 4,200 people and didn't have a school." in known
    assert "IN 2010 THE TOWN, THEN SMALL, HAD 9,100 PEOPLE" in known
    assert "Go home!" in known
    assert "The town had a school in 1990, but few people went there." not in known


@pytest.mark.data
@pytest.mark.parametrize("corpus", CORPORA)
def test_raw_text_is_read(corpus):
    sentences = TextSource(corpus=corpus).sentences()
    assert sum(len(next(sentences).split()) for _ in range(200)) > 1000


@pytest.mark.data
@pytest.mark.parser("en_core_web_sm")
def test_test_sentences_never_reach_the_labeller(tmp_path):
    test = [next(BUILDERS[name].read("test"))["sentence"] for name in ("carb", "oie2016", "re-oie2016", "lsoie")]
    assert all(sentence in benchmark_test_sentences() for sentence in test)
    (tmp_path / "train.txt").write_text("\n".join([*test, "Indeed, " + test[0].lower(), "Velt makes pumps."]))
    (row,) = label_text([TextSource(corpus=str(tmp_path))], "en_core_web_sm")
    assert slots(row["tuples"]) == [("Velt", "makes", "pumps")]

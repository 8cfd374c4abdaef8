import io
import sys

import pytest

from modeling_oie.cli import main
from tests.helpers import lines, oie, slots

TEXT = "The ferry sails\nto Bergen. Zoë’s mill did not grind rye.\n"


@pytest.fixture
def document(tmp_path):
    (tmp_path / "in.txt").write_text(TEXT, encoding="utf-8")
    return tmp_path / "in.txt"


def test_files_and_standard_input(capsys, monkeypatch, document, extract):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))))
    records = lines(oie(capsys, "extract", document, "-"))
    expected = [{**record, "source": str(document), "document": 0} for record in extract(TEXT)]
    assert [record.keys() for record in records[: len(expected)]] == [record.keys() for record in expected]
    assert slots(records) == 2 * slots(expected)
    assert records[-1]["source"] == "-"


def test_a_terminal_gets_a_table_in_which_text_stays_text(capsys, monkeypatch, tmp_path):
    path = tmp_path / "[bold]\x1b[2J.txt"
    path.write_text("The ferry did not sail.")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.chdir(tmp_path)
    table = oie(capsys, "extract", path.name)
    assert all(words in table for words in ("Subject", "did not sail", "negated", "[bold]"))
    assert "\x1b[2J" not in table


def test_output_is_never_overwritten_unasked(document, tmp_path):
    (output := tmp_path / "out.jsonl").write_text("precious")
    with pytest.raises(SystemExit, match="--overwrite"):
        main(["extract", str(document), "-o", str(output)])
    with pytest.raises(SystemExit, match="both input and output"):
        main(["extract", str(document), "-o", str(document), "--overwrite"])
    assert (output.read_text(), document.read_text(encoding="utf-8")) == ("precious", TEXT)
    main(["extract", str(document), "-o", str(output), "--overwrite"])
    assert lines(output.read_text(encoding="utf-8"))[0]["object"] == "Bergen"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("extract absent.txt", "absent.txt does not exist"),
        ("extract in.txt --encoding klingon", "klingon"),
        ("graph in.txt -o graph.html", "in.txt, line 1: not one JSON object"),
        ("graph in.txt -o graph.png", "ends in one of"),
        ("extract in.txt --model absent", "not a folder"),
        ("extract in.txt --device abacus", "abacus"),
        ("evaluate", "--model or --predictions"),
        ("evaluate --model default --benchmark karb", "no data set 'karb'"),
        ("train absent --output out", "nor one of: default"),
    ],
)
def test_mistakes_get_one_line(document, monkeypatch, arguments, message):
    monkeypatch.chdir(document.parent)
    with pytest.raises(SystemExit, match=message):
        main(arguments.split())


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "gradio", None)
    monkeypatch.delitem(sys.modules, "modeling_oie.space.app", raising=False)
    with pytest.raises(SystemExit, match=r"pip install ..\[demo\]"):
        main(["demo"])


def test_evaluate_compares_a_model_with_both_file_forms(capsys, examples_file, tiny_model, tmp_path):
    rows = lines(examples_file.read_text())
    text, records, tabbed, plot = (tmp_path / name for name in ("in.txt", "out.jsonl", "$half$.tsv", "curves.png"))
    text.write_text("\n".join(row["sentence"] for row in rows))
    oie(capsys, "extract", text, "--lines", "--model", tiny_model, "-o", records)
    tabbed.write_text(
        "".join(
            f"{row['sentence']}\t1\t{r}\t{s}\t{o}\t{a}\n" for row in rows[::2] for s, r, o, a in slots(row["tuples"])
        )
    )
    command = ["evaluate", "--benchmark", examples_file, "--model", tiny_model, "--predictions", records, tabbed]
    model, same, half = lines(oie(capsys, *command, "--json"))
    assert (model["f1"], same["f1"], half["recall"], half["precision"]) == (1, 1, 0.5, 1)
    assert half["f1_p_value"] < 0.01 < same["f1_p_value"]
    table = oie(capsys, *command, "--misses", 1, "--plot", plot)
    assert "0.6667 [" in table
    assert f"loses 1.0 on: {rows[1]['sentence']}" in table
    assert plot.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Ana swam.\tsure\tswam\tAna", "line 1: .*'sure'"),
        ('\n{"sentence": "a"}', "line 2: 'subject'"),
        ("Other.\t1\tis\tit", "No sentence"),
    ],
)
def test_evaluate_names_a_bad_file(examples_file, tmp_path, content, message):
    (tmp_path / "p.tsv").write_text(content)
    with pytest.raises(SystemExit, match=message):
        main(["evaluate", "--benchmark", str(examples_file), "--predictions", str(tmp_path / "p.tsv")])

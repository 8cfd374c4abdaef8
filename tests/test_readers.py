"""Each format, as people save it."""

import gzip
import json
import re

import pyarrow as pa
import pytest
from pyarrow import parquet

from modeling_oie.corpus import Document, Problem, ReadingOptions, read_documents, readers, tables
from modeling_oie.corpus.sources import find_sources
from tests.helpers import run_python

A, B = "Zoë’s mill grinds rye, oats; and wheat.", 'She said "no".'
CSV = f'id,text\n7,"{A}"\n8,"She said ""no""."\n'
JSONL = json.dumps({"id": 7, "text": A}, ensure_ascii=False) + "\n" + json.dumps({"id": 8, "text": B}) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        items = read_documents(tmp_path / name, ReadingOptions(**options))
        return [(item.id, item.text) if isinstance(item, Document) else f"{item.place}: {item.cause}" for item in items]

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CSV),
        ("a.CSV", f'Report, 2024\n\nID;Text;\n7;"{A}";\n;;\n\n8;"She said ""no"".";\n'),
        ("a.csv", f"text\n{A}\n{B}\n"),
        ("a.csv", f'id,review\n7,"{A}"\n8,{B}'),
        ("a.tsv", f"id\ttext\n7\t{A}\n8\t{B}\n"),
        ("a.jsonl", JSONL),
        ("a.jsonl", "\n" + JSONL.replace("\n", "\n \n")),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_tables(read, name, content, line_end, encoding):
    saved, options = content.replace("\n", line_end).encode(encoding), {"encoding": encoding} if "w" in encoding else {}
    assert read(name, saved, **options) == read(f"{name}.gz", gzip.compress(saved), **options) == [(0, A), (1, B)]


def test_lines_do_not_depend_on_where_blocks_end(read, monkeypatch):
    for size in range(1, 9):
        monkeypatch.setattr("modeling_oie.corpus.lines._BLOCK", size)
        assert read("a.txt", "é a\r\nb\rc\n\nd".encode("utf-16"), lines=True) == list(
            enumerate(["é a", "b", "c", "", "d"])
        )


def test_ids_and_empty_cells(read, tmp_path):
    assert read("a.csv", CSV + "9,\n,Lost.\n", id_column="id") == [("7", A), ("8", B), "line 5: its 'id' is empty"]
    parquet.write_table(pa.table({"key": [7, 8, 9], "body": [A, None, B]}), tmp_path / "made")
    assert read("a.parquet", (tmp_path / "made").read_bytes(), id_column="key") == [(7, A), (9, B)]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "title,summary\na,b\n", {}, "--text-column.*'title', 'summary'"),
        ("a.csv", CSV, {"text_column": "body"}, "no column 'body'.*'id', 'text'"),
        ("a.csv", "text,text\na,b\n", {"text_column": "text"}, "more than one"),
        ("a.csv", "Velt makes pumps.\nAna swam.\n", {}, "--text-column"),
        ("a.jsonl", JSONL, {"id_column": "key"}, "no column 'key'.*'id', 'text'"),
        ("a.json", "[\n" + JSONL, {}, "JSON array"),
        ("a.txt", f"Fine.\n{A}".encode("cp1252"), {}, "line 2: not UTF-8.*--encoding"),
        ("a.txt", A.encode("utf-16-le"), {}, "line 1: .*UTF-16"),
        ("a.jsonl", b"\x89PNG\0\0\0", {}, "binary"),
        ("a.pdf", "%PDF", {}, "not read"),
        ("a.parquet", "text", {}, "Parquet"),
        ("a.txt.gz", gzip.compress(A.encode())[:-9], {}, "ended"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_message(read, name, content, options, message):
    (problem,) = read(name, content, **options)
    assert re.search(message, problem)


def test_a_bad_row_costs_only_itself(read):
    found = read("a.jsonl", b'{"text": "One."}\n{"text": \n[1]\n{"text": 5}\n{}\n{"text": "\xe9"}\n{"text": "Two."}')
    assert [item[:6] if isinstance(item, str) else item for item in found] == [
        (0, "One."),
        *(f"line {number}" for number in range(2, 7)),
        (6, "Two."),
    ]
    found = read("a.csv", 'id,text\n1,"One\nline more."\n2,"Never closed\n3,Two.\n4,Too,many\n5,Three.\n')
    assert [item[:6] if isinstance(item, str) else item[1] for item in found] == [
        *("One\nline more.", "line 4", "Two.", "line 6", "Three.")
    ]
    assert read("a.tsv", 'id\ttext\n1\t"No," she said.\n') == [(0, '"No," she said.')]


def test_a_document_past_the_limit_is_refused_and_the_next_is_read(read, monkeypatch):
    for module in (readers, tables):
        monkeypatch.setattr(module, "MAX_DOCUMENT_SIZE", 100)
    assert "limit" in read("a.txt", "x" * 101)[0]
    for name, form, header in (("a.jsonl", '{{"text": "{}"}}\n', ""), ("a.txt", "{}\n", "")):
        first, refusal, last = read(name, header + "".join(map(form.format, ["a", "x" * 500, "b"])), lines=True)
        assert (first[1], last[1]) == ("a", "b")
        assert "line 2: larger than the limit" in refusal


def test_html_and_markdown_give_their_prose(read):
    page = """<html><head><title>Tab</title><style>p {}</style></head><body><nav>Home is here</nav>
    <h1>Mills</h1><p>The <b>old</b> mill
    grinds rye &amp; <a href="x">oats</a>.<script>var a</script></p><pre>x = 1</pre>
    <ul><li>One<li>Two <del>no</del></ul>"""
    text = "---\ntitle: Tab\n---\n# Mills\nThe **old** mill\ngrinds rye & [oats](x).\n"
    text += "```\nx = 1\n```\n- One\n- Two ~~no~~"
    assert read("a.html", page) == read("a.md", text) == [(0, "Mills\n\nThe old mill grinds rye & oats.\n\nOne\n\nTwo")]
    assert read("a.md", text, format="text") == [(0, text)]


def test_a_hub_data_set(hub, tmp_path):
    hub.repositories["dataset", "me/texts"] = {"train.jsonl": JSONL.encode()}
    hub.settings["dataset", "me/texts"] = {}
    program = (
        "from modeling_oie.corpus import *; print(ascii([d[1:3] for d in read_documents('hf://datasets/me/texts')]))"
    )
    assert run_python("-c", program, cwd=tmp_path, **hub.environment).strip() == ascii([(0, A), (1, B)])


def test_folders_and_globs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("d/b.txt", "d/a/c.md", "d/.git/x", "d/out.jsonl", "e[1].txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "d/up").symlink_to(tmp_path / "d")
    assert find_sources(["d", "d/*.txt", "e[1].txt"], tmp_path / "d/out.jsonl") == ["d/a/c.md", "d/b.txt", "e[1].txt"]
    assert isinstance(next(read_documents("absent.txt")), Problem)

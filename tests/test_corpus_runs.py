"""Long runs: stopped, changed, out of room, and on Ray."""

import json
import os
import signal
import subprocess
import sys
import time
from itertools import islice

import psutil
import pytest
from pyarrow import parquet

from modeling_oie.cli import main
from modeling_oie.corpus import engines, output
from modeling_oie.datasets_scripts.composing import composed
from tests.helpers import lines, oie

OIE = [sys.executable, "-m", "modeling_oie"]


def write_corpus(path, size):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in islice(composed(), size)))
    return path


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "in.jsonl", 40)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """A corpus, and its unbroken output."""
    path = write_corpus(tmp_path_factory.mktemp("large") / "in.jsonl", 3000)
    main(["extract", str(path), "-o", str(path.with_name("out.jsonl"))])
    return path, path.with_name("out.jsonl").read_bytes()


@pytest.fixture
def stop_after(monkeypatch):
    def run(items, *arguments):
        def stopping(self, documents):
            yield from islice(whole(self, documents), items)
            raise KeyboardInterrupt

        whole = engines.LocalEngine.__call__
        with monkeypatch.context() as patch, pytest.raises(SystemExit, match="130"):
            patch.setattr(output, "_SECONDS_PER_CHECKPOINT", 0)
            patch.setattr(engines.LocalEngine, "__call__", stopping)
            main(["extract", *map(str, arguments)])

    return run


def test_a_run_stopped_anywhere_ends_as_an_unbroken_one(capsys, corpus, tmp_path, stop_after):
    expected, out = oie(capsys, "extract", corpus), tmp_path / "out.jsonl"
    for items in (0, 1, 7, 2, 20):
        stop_after(items, corpus, "-o", out)
        assert not out.exists()
    main(["extract", str(corpus), "-o", str(out)])
    assert "Resuming after" in capsys.readouterr().err
    assert out.read_text(encoding="utf-8") == expected
    assert {path.name for path in tmp_path.iterdir()} == {"in.jsonl", "out.jsonl"}


def test_a_killed_process_is_resumed_and_a_second_one_is_turned_away(large, tmp_path):
    command = ["extract", str(large[0]), "-o", str(out := tmp_path / "out.jsonl")]
    with subprocess.Popen([*OIE, *command], env=os.environ | {"OMP_NUM_THREADS": "1"}) as process:
        while process.poll() is None and not (output.work_folder(out) / "progress.json").exists():
            time.sleep(0.02)
        with pytest.raises(SystemExit, match="Another run"):
            main(command)
        process.kill()
    main(command)
    assert out.read_bytes() == large[1]


@pytest.mark.parametrize("change", ["input", "option", "model"])
def test_a_change_is_noticed(capsys, corpus, tmp_path, stop_after, tiny_model, change):
    stop_after(20, corpus, "-o", out := tmp_path / "out.jsonl")
    if change == "input":
        corpus.write_text(corpus.read_text().replace("e", "a", 9).replace("taxt", "text"))
    command = ["extract", corpus, *{"option": ["--form", "triples"], "model": ["--model", tiny_model]}.get(change, [])]
    with pytest.raises(SystemExit, match=f"had .*{change}.*--overwrite"):
        oie(capsys, *command, "-o", out)
    oie(capsys, *command, "-o", out, "--overwrite")
    assert out.read_text(encoding="utf-8") == oie(capsys, *command)


def test_bad_input_is_named_and_the_rest_is_done(capsys, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "Velt makes pumps."}\nnot JSON\n')
    (tmp_path / "b.png").write_bytes(b"\x89PNG\0\0")
    (tmp_path / "c.txt").write_text("Ana sells boats.", encoding="utf-16")
    with pytest.raises(SystemExit, match="2 files or rows"):
        main(["extract", str(tmp_path)])
    found, errors = capsys.readouterr()
    assert [record["object"] for record in lines(found)] == ["pumps", "boats"]
    assert all(place in errors for place in ("a.jsonl, line 2", "b.png, line 1"))


def test_a_run_that_reads_nothing_leaves_the_output_alone(corpus, tmp_path):
    (out := tmp_path / "out.jsonl").write_text("precious")
    with pytest.raises(SystemExit, match="Nothing could be read"):
        main(["extract", str(corpus), "--text-column", "txet", "-o", str(out), "--overwrite"])
    assert (out.read_text(), len(list(tmp_path.iterdir()))) == ("precious", 2)


def test_a_full_disk_and_a_closed_pipe_end_cleanly(large):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        result = subprocess.run([*OIE, "extract", large[0]], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr.splitlines()[-1]) == (1, "oie: [Errno 28] No space left on device")
    with subprocess.Popen([*OIE, "extract", large[0]], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), b"Traceback" in process.stderr.read()) == (141, False)


def test_parquet_holds_the_same_rows(capsys, corpus, tmp_path):
    oie(capsys, "extract", corpus, "-o", tmp_path / "out.parquet")
    assert parquet.read_table(tmp_path / "out.parquet").to_pylist() == lines(oie(capsys, "extract", corpus))


@pytest.mark.parametrize("text", ["word " * 30_000, "x" * 150_000, "Velt sells " + ", ".join(map(str, range(5000)))])
def test_every_word_of_an_endless_sentence_is_in_one_bounded_piece(encoder, text):
    pieces = list(encoder.pieces(text))
    assert "".join(text[start:end] for piece in pieces for start, end in piece.spans) == text.replace(" ", "")
    assert max(len(piece.token_ids) for piece in pieces) <= 64


def test_a_long_documents_records_come_before_it_is_all_read(extract, monkeypatch):
    sizes, read = [], extract._mirror.read
    monkeypatch.setattr(extract._mirror, "read", lambda pieces, _: sizes.append(len(pieces)) or read(pieces, _))
    assert next(extract.stream_records(["Velt makes pumps. " * 20_000 + '"It does," she said.']))["object"] == "pumps"
    assert sum(sizes) < 2000


def test_ray_gives_the_same_rows_though_a_worker_is_killed(large, tmp_path):
    command = [*OIE, "extract", large[0], "--engine", "ray", "-o", out := tmp_path / "out.parquet"]
    environment = {name: value for name, value in os.environ.items() if name != "RAY_ADDRESS"}
    killed, addresses = False, set()
    with psutil.Popen(command, env=environment) as driver:
        while driver.poll() is None and not killed:
            time.sleep(0.1)
            family = driver.children(recursive=True)
            for worker in filter(_is_at_work, family):
                sockets = (socket for one in family if one.is_running() for socket in one.net_connections())
                addresses = {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}
                assert not any("dashboard.py" in " ".join(one.cmdline()) for one in family if one.is_running())
                worker.send_signal(signal.SIGKILL)
                killed = True
                break
    assert (killed, driver.returncode) == (True, 0)
    assert {address.removeprefix("::ffff:") for address in addresses} == {"127.0.0.1"}
    assert parquet.read_table(out).to_pylist() == lines(large[1].decode())


def _is_at_work(process):
    try:
        return "_Worker" in (title := " ".join(process.cmdline())) and "submit" in title
    except psutil.Error:
        return False

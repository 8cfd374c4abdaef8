import json
import os
import subprocess
import sys
from itertools import product
from pathlib import Path

from modeling_oie.cli import main
from modeling_oie.decoding import main_word
from modeling_oie.statements import Statement

ROOT = Path(__file__).parent.parent
TINY = {
    "vocab_size": 30522,
    "hidden_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 64,
}
EXAMPLES = [
    {
        "sentence": f"{who} {did} {what} {when}.",
        "tuples": [{"subject": who, "relation": did, "object": what, "arguments": [when]}],
    }
    for who, did, what, when in product(
        ("Ana", "The old firm", "Our town"),
        ("sold", "did not build", "has painted"),
        ("a boat", "two red houses"),
        ("in May", "last year"),
    )
]


def statement(sentence, spec, added="", score=1.0, context=""):
    """From "subject | relation | object | argument…". Each word stands for its first use in the sentence."""
    words = sentence.split()
    subject, relation, object_, *arguments = ([words.index(word) for word in slot.split()] for slot in spec.split("|"))
    anchor = relation[main_word([words[index] for index in relation])] if relation else object_[-1]
    return Statement(
        subject, relation, object_, arguments, list(map(words.index, context.split())), added, anchor, score
    )


def slots(records):
    return [(r["subject"], r["relation"], r["object"], *r["arguments"]) for r in records]


def found(subject, relation, object_="", *arguments, **more):
    return {"subject": subject, "relation": relation, "object": object_, "arguments": list(arguments), **more}


def run_python(*arguments, cwd=None, **environment):
    result = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, cwd=cwd, env=os.environ | environment
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def same_records(left, right):
    """Equal but for the rounding of scores."""
    return [{**r, "score": 0} for r in left] == [{**r, "score": 0} for r in right] and all(
        abs(a["score"] - b["score"]) < 1e-3 for a, b in zip(left, right, strict=True)
    )


def oie(capsys, *arguments):
    main(list(map(str, arguments)))
    return capsys.readouterr().out


def lines(output):
    return [json.loads(line) for line in output.splitlines()]

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_oie.datasets_scripts.user_data import checked_rows
from modeling_oie.linear_form import END, MARKERS, START, statements_from, words_of_tokens, written_form
from modeling_oie.metrics.copying import copying_rates
from modeling_oie.record import slot_text
from modeling_oie.statements import build_record
from modeling_oie.train_scripts.examples import make_examples
from modeling_oie.tuple_search import best_sequences
from modeling_oie.words import WordEncoder
from tests.helpers import found, slots

TEXT = "Hart, the head of Orbix, said the firm did not pay the Zyxwv fee in May."


@pytest.fixture(scope="module")
def piece(tokenizer):
    return next(WordEncoder(tokenizer.backend_tokenizer, 64).pieces(TEXT))


def read(piece, *tuples):
    written = [[MARKERS.index(w) if w in MARKERS else piece.encoder.tokens_of(w) for w in t.split()] for t in tuples]
    return [build_record(TEXT, piece, statement) for statement in statements_from([(w, 0.5) for w in written], piece)]


def test_generated_words_get_their_offsets_and_letter_case(piece):
    (record,) = read(piece, "the firm <rel> did not pay <arg2> the zyxwv fee <argn> in may <context> hart said <end>")
    assert slots([record]) == [("the firm", "did not pay", "the Zyxwv fee", "in May")]
    assert (record["context"], record["negated"], record["offsets"]["subject"]) == ("Hart said", True, [[30, 38]])


def test_own_words_have_no_offsets(piece):
    (record,) = read(piece, "hart <rel> serves as head of <arg2> orbix <end>")
    assert (record["relation"], slot_text(TEXT, record["offsets"]["relation"])) == ("serves as head of", "head of")


def test_a_skipped_negation_is_restored(piece):
    assert read(piece, "the firm <rel> did pay <arg2> the zyxwv fee <end>")[0]["relation"] == "did not pay"


@pytest.mark.parametrize(
    "written",
    [
        "the firm <rel> pay <arg2> the fee",
        "the firm <arg2> the fee <rel> pay <end>",
        "<rel> pay <arg2> the fee <end>",
        "the firm <rel> <arg2> the fee <end>",
        "the bank <rel> pay <arg2> the fee <end>",
        "hart <rel> never said <arg2> the fee <end>",
        "the firm firm <rel> pay <arg2> the fee <end>",
        "the firm <rel> pay <arg2> the <unknown> <end>",
        "the firm <rel> pay <arg2> the fee <context> hart <argn> in may <end>",
        "<end>",
    ],
)
def test_malformed_output_is_dropped(piece, written):
    assert read(piece, written) == []


def test_one_reading_of_each_predicate_stays(piece):
    readings = ["hart <rel> is <arg2> the head", "hart <rel> is <arg2> head", "hart <rel> said <arg2> the head"]
    assert [record["relation"] for record in read(piece, *(f"{r} <end>" for r in readings))] == ["is", "said"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from([*TEXT.split(), "is", "bank", "the"]), max_size=4), min_size=3, max_size=3))
def test_whatever_is_written_slots_are_slices(piece, phrases):
    for record in filter(None, read(piece, "{} <rel> {} <arg2> {} <end>".format(*map(" ".join, phrases)))):
        assert all(record[slot] == slot_text(TEXT, record["offsets"][slot]) for slot in ("subject", "object"))


@pytest.mark.parametrize("triples_only", [False, True])
def test_a_target_reads_back_as_its_tuple(piece, triples_only):
    tuples = [found("Hart", "serves as head of", "Orbix"), found("the firm", "did not pay", "the Zyxwv fee", "in May")]
    (example,), _ = make_examples(checked_rows([("", {"sentence": TEXT, "tuples": tuples})]), piece.encoder, None)
    for statement, expected in zip(example.statements, slots(tuples), strict=True):
        written = written_form(statement, piece, triples_only)
        tokens = [token for item in written for token in ([40000 + item] if isinstance(item, int) else item)]
        assert words_of_tokens(tokens, piece, 40000) == written
        (back,) = statements_from([(written, 1.0)], piece)
        joined = (*expected[:2], " ".join(expected[2:]))
        assert slots([build_record(TEXT, piece, back)]) == [joined if triples_only else expected]


def test_a_wide_beam_finds_what_brute_force_does():
    torch.manual_seed(0)
    # The next id depends on the sentence and the last id. Only 3 ids are possible, so 27 beams hold everything.
    table = torch.nn.functional.pad(torch.randn(2, 3, 3).log_softmax(-1), (0, 24), value=-torch.inf)
    limits = torch.tensor([2, 3])

    def complete(row, ids, score):
        for after in range(3) if len(ids) <= limits[row] else ():
            total = score + table[row, ids[-1], after].item()
            yield from [([*ids[1:], END], total)] if after == END else complete(row, [*ids, after], total)

    for row, own in enumerate(best_sequences(lambda owners, _, last: table[owners, last], limits, 27, 1000)):
        expected = sorted(complete(row, [START], 0), key=lambda pair: -pair[1])
        assert [ids for ids, _ in own] == [ids for ids, _ in expected]
        assert [score for _, score in own] == pytest.approx([score for _, score in expected])


def test_table_4_4s_measures():
    assert copying_rates(["abc", "abc", "abc"], ["aabx", "bc", ""]) == {"copied": 0.875, "repeated": 0.125}

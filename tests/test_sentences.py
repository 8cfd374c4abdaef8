import pytest

from modeling_oie.sentences import sentence_spans
from modeling_oie.words import WordEncoder, word_spans


def sentences(text):
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Prof. Hale joined Velt Ltd. in 2004. He left.", ["Prof. Hale joined Velt Ltd. in 2004.", "He left."]),
        ("The pump moves\nwater uphill. It\nleaks.", ["The pump moves water uphill.", "It leaks."]),
        ("The mill was sold by\nAna Roos in a hurry.", ["The mill was sold by Ana Roos in a hurry."]),
        (
            "In spring the company hired Ana\nRoos as its new chief.",
            ["In spring the company hired Ana Roos as its new chief."],
        ),
        ("She retired at the age of\n64. He did not.", ["She retired at the age of 64.", "He did not."]),
        ("Findings\nThe pump leaks.", ["Findings", "The pump leaks."]),
        ("Quarterly Results and Outlook\nSales rose.", ["Quarterly Results and Outlook", "Sales rose."]),
        ("# Main findings\nsales rose.", ["Main findings", "sales rose."]),
        ("Findings\n========\nSales rose.", ["Findings", "Sales rose."]),
        (
            "We found:\n- pumps leak\n- valves\n  stick\n1. Seals fail",
            ["We found:", "pumps leak", "valves stick", "Seals fail"],
        ),
        ("Velt makes big pumps\nRoos sells cars", ["Velt makes big pumps", "Roos sells cars"]),
        ("| Velt | pumps |\n| Roos | cars |", ["| Velt | pumps |", "| Roos | cars |"]),
        ("\tThe pump moves\n\twater uphill.", ["The pump moves water uphill."]),
        (
            "THE TENANT SHALL KEEP THE FLAT CLEAN AND SHALL REPAIR\nTHE DOORS.",
            ["THE TENANT SHALL KEEP THE FLAT CLEAN AND SHALL REPAIR THE DOORS."],
        ),
        (" \n\t ", []),
    ],
)
def test_layout(text, expected, line_end):
    assert sentences(text.replace("\n", line_end)) == expected


def test_a_block_longer_than_the_splitters_window_loses_and_cuts_nothing():
    expected = [f"Pump number {number} leaks badly." for number in range(3000)]
    assert sentences(" ".join(expected)) == expected
    assert " ".join(sentences("word " * 10_000)).split() == ["word"] * 10_000


def test_words():
    text = "Dr. Lee doesn't own Zoë’s $1,240.50 well-made .shop site, Node.js or the U.S."
    assert " ".join(text[start:end] for start, end in word_spans(text)) == (
        "Dr. Lee does n't own Zoë ’s $ 1,240.50 well-made .shop site , Node.js or the U.S."
    )


@pytest.fixture
def encoder(tokenizer):
    return WordEncoder(tokenizer.backend_tokenizer, 32)


def test_pre_tokenised_and_natural_text_give_the_same_tokens(encoder):
    (natural,), (tokenised,) = map(
        encoder.pieces, ["He can’t say “no” (yet).", "He ca n't say `` no '' -LRB- yet -RRB- ."]
    )
    assert natural.token_ids == tokenised.token_ids


@pytest.mark.parametrize("text", ["the pump leaks, " * 100, "x" * 9000, "a" + " " * 9000 + "b", "\u200b " * 100])
def test_pieces_are_bounded_and_hold_every_word(encoder, text):
    pieces = list(encoder.pieces(text))
    assert [span for piece in pieces for span in piece.spans] == word_spans(text)
    assert all(len(piece.token_ids) <= 32 and piece.spans[-1][1] - piece.spans[0][0] <= 2000 for piece in pieces)


def test_pieces_end_at_punctuation(encoder):
    assert {piece.words[-1] for piece in encoder.pieces("the old pump leaks oil badly; " * 20)} == {";"}


def test_may_ends_a_sentence_and_the_dot_of_a_name_does_not():
    text = "It ends in May. Velt owns the .NET patents."
    assert [text[start:end] for start, end in sentence_spans(text)] == ["It ends in May.", text[16:]]

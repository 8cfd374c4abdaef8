"""The demo page: text in; marked text, a table, a graph and a download out."""

import base64
import json
from pathlib import Path
from typing import Any

import gradio as gr

from modeling_oie.files import read_text
from modeling_oie.loading import load_pipeline
from modeling_oie.record import Record
from modeling_oie.space.views import fact_graph, fact_table, marked_text

MAX_CHARACTERS = 20_000
_MAX_UPLOAD_BYTES = 4 * MAX_CHARACTERS
_EXAMPLE = (
    "Mara Lind, a Swedish chemist, founded Altrix in 2014. Altrix makes batteries for ferries. "
    "The auditor said Altrix did not pay its suppliers in 2021. If the bank agrees, Altrix may open a plant in Gdansk."
)


def _within_limit(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise gr.Error(
            f"This text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Use `oie extract`.",
            print_exception=False,
        )
    return text


def _uploaded_text(path: str) -> str:
    try:
        text = read_text(path)
    except ValueError:  # its message names the server's copy of the file
        raise gr.Error("This file is not UTF-8 text. Save it as UTF-8 and try again.", print_exception=False) from None
    return _within_limit(text)


def _download_link(records: list[Record]) -> str:
    """The results are in the link itself, so none stay on the server's disk."""
    content = base64.b64encode("".join(json.dumps(record) + "\n" for record in records).encode()).decode()
    return f'<a download="facts.jsonl" href="data:application/jsonl;base64,{content}">Download as JSON Lines</a>'


def _views(found: tuple[str, list[Record], list[Record]] | None, threshold: float) -> tuple[str, str, str]:
    if found is None:
        return "", "", ""
    text, *forms = found
    records, triples = ([record for record in some if record["score"] >= threshold] for some in forms)
    table = fact_table(records) + _download_link(records) if records else "<p>No facts found.</p>"
    return marked_text(text, records), table, fact_graph(triples)


def build_page(model: str = "default") -> gr.Blocks:
    extract = load_pipeline(model)

    def find(text: str, threshold: float) -> tuple[Any, ...]:
        text = _within_limit(text or "")
        found = text, extract(text, threshold=0), extract(text, threshold=0, form="triples")
        return found, *_views(found, threshold)

    with gr.Blocks(title="Open Information Extraction", analytics_enabled=False, delete_cache=(600, 600)) as page:
        gr.Markdown(
            f"# Open Information Extraction\nPaste or upload English text, up to {MAX_CHARACTERS:,} characters."
        )
        found = gr.State()
        with gr.Row():
            text = gr.Textbox(_EXAMPLE, label="Text", lines=5, max_lines=12, scale=3)
            with gr.Column(scale=1):
                threshold = gr.Slider(0, 1, extract.model.config.threshold, step=0.01, label="Threshold")
                upload = gr.UploadButton("Upload a text file")
                button = gr.Button("Extract", variant="primary")
        views = [gr.HTML(elem_id=name) for name in ("marked", "facts", "graph")]
        finding: dict[str, Any] = {"fn": find, "inputs": [text, threshold], "outputs": [found, *views]}
        button.click(**finding, concurrency_id="model")
        upload.upload(_uploaded_text, upload, text).success(**finding, concurrency_id="model")
        threshold.change(_views, [found, threshold], views, show_progress="hidden")
    return page


def launch(model: str = "default", **options: Any) -> None:
    build_page(model).launch(
        theme=gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["monospace"]),
        css_paths=Path(__file__).with_name("style.css"),
        max_file_size=_MAX_UPLOAD_BYTES,
        footer_links=[],
        ssr_mode=False,
        **options,
    )

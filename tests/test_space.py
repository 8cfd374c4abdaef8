"""The demo, as a user sees it in headless Chromium."""

import json
import shutil
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")


@pytest.fixture(scope="module")
def address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", "modeling_oie", "demo", "--port", str(port)]) as demo:
        for _ in range(600):
            with socket.socket() as probe:
                if demo.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
        demo.terminate()


@pytest.fixture
def page(address):
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.goto(address)
        yield page


def submit(page, text):
    page.get_by_label("Text", exact=True).fill(text)
    page.get_by_role("button", name="Extract").click()


def upload(page, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": "in.txt", "mimeType": "text/plain", "buffer": content})


def test_marks_table_graph_download_and_threshold(page):
    submit(page, "The ferry sails to Bergen. The mill did not grind rye.")
    expect(page.locator("#marked mark.relation")).to_have_text(["sails to", "did not grind"])
    expect(page.locator("#facts tr")).to_have_count(3)
    expect(page.frame_locator("#graph iframe").locator(".edge")).to_have_count(2)
    expect(page.frame_locator("#graph iframe").locator(".qualified")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_text("Download as JSON Lines").click()
    assert [json.loads(line)["object"] for line in download.value.path().read_text().splitlines()] == ["Bergen", "rye"]
    page.get_by_label("number input for Threshold").fill("1")
    expect(page.locator("#facts")).to_contain_text("No facts found")


def test_markup_stays_text(page):
    text = "The page contains <script>window.ran=1</script>. "
    text += 'The tag <img src=x onerror="window.ran=1"> shows ${window.ran=1} {{value}}.'
    upload(page, text.encode("utf-8-sig"))
    expect(page.locator("#marked .text")).to_have_text(text)
    expect(page.locator("#facts")).to_contain_text("<")
    assert page.locator(":is(#marked, #facts, #graph) :is(script, img)").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_limit_is_stated_and_more_is_refused(page):
    expect(page.get_by_text("up to 20,000 characters")).to_be_visible()
    submit(page, "a" * 20_001)
    expect(page.get_by_text("This text has 20,001 characters")).to_be_visible()
    upload(page, b"a" * 30_000)
    expect(page.get_by_text("This text has 30,000 characters")).to_be_visible()
    upload(page, "Zoë swam.".encode("cp1252"))
    expect(page.get_by_text("not UTF-8")).to_be_visible()

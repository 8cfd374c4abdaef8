"""The prose of a web page or a Markdown file: its blocks of text, with a blank line between them."""

import re

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

_NOT_PROSE = (
    "script, style, template, noscript, svg, math, pre, nav, button, select, textarea, iframe, del, s, rt, [hidden], "
    "[role=navigation], body > footer"
)
_BLOCKS = (
    "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, blockquote, section, article, aside, header, footer, main, "
    "figcaption, caption, address, summary, details, legend, option, center, hr, ul, ol, table"
)
_BREAK, _LINE_BREAK = "\u2029", "\u2028"
_FRONT_MATTER = re.compile(r"\A---\r?\n\w+:(?:.*\n){1,200}?(?:---|\.\.\.)\r?\n")
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def html_prose(page: str) -> str:
    tree = LexborHTMLParser(page)
    if tree.body is None:
        return ""
    for node in reversed(tree.body.css(_NOT_PROSE)):
        node.insert_before(_BREAK if node.tag == "pre" else "")
        node.decompose()
    for node in tree.body.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    for node in tree.body.css("br"):
        node.insert_after(_LINE_BREAK)
    blocks = (block.split(_LINE_BREAK) for block in tree.body.text().split(_BREAK))
    paragraphs = ("\n".join(" ".join(line.split()) for line in lines).strip() for lines in blocks)
    return "\n\n".join(filter(None, paragraphs))


def markdown_prose(text: str) -> str:
    return html_prose(_MARKDOWN.render(_FRONT_MATTER.sub("", text)))

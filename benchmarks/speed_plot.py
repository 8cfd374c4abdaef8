"""Draw docs/images/speed.png from the table of systems in docs/speed.md."""

import re
from pathlib import Path

from matplotlib.figure import Figure

DOCS = Path(__file__).parent.parent / "docs"

table = (DOCS / "speed.md").read_text(encoding="utf-8").partition("## Speed and accuracy")[2]
figure = Figure(figsize=(6.4, 3.6), layout="constrained")
axes = figure.subplots()
for name, speed, f1 in re.findall(r"^\| (.+?) \| ([\d.,]+) \| ([\d.]+) \|", table, re.MULTILINE):
    point = float(speed.replace(",", "")), float(f1)
    axes.scatter(*point, color="tab:blue")
    axes.annotate(name.replace("`", ""), point, xytext=(0, 6), textcoords="offset points", ha="center", fontsize=8)
axes.set(xscale="log", xlabel="Sentences a second on 2 CPU cores", ylabel="CaRB test F1")
axes.margins(0.15)
figure.savefig(DOCS / "images/speed.png", dpi=130)

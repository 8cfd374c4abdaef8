"""Corpus runs: `sources` finds the files, `readers` gives their documents, an engine extracts, `output` keeps it."""

from modeling_oie.corpus.documents import Document, Problem, ReadingOptions
from modeling_oie.corpus.readers import read_documents

__all__ = ["Document", "Problem", "ReadingOptions", "read_documents"]

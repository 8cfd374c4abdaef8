"""Fit the scoring head, so that a tuple's score is the CaRB precision to expect of it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import expit

from modeling_oie.datasets_scripts.schema import Row
from modeling_oie.extraction import by_length
from modeling_oie.metrics.carb_match import tuple_precisions
from modeling_oie.scoring import cues
from modeling_oie.statements import build_record
from modeling_oie.words import WordEncoder

_RIDGE = 1.0


def fit_score_weights(model: Any, encoder: WordEncoder, rows: Sequence[Row]) -> dict[str, float]:
    """`model` must not have a scoring head yet."""
    pieces = [list(encoder.pieces(row["sentence"])) for row in rows]
    readings = iter(by_length(model.read)([piece for own in pieces for piece in own], False))
    inputs, targets = [], []
    for row, own in zip(rows, pieces, strict=True):
        records = []
        for piece, (statements, _) in zip(own, readings, strict=False):
            for statement in statements:
                if record := build_record(row["sentence"], piece, statement):
                    records.append(record)
                    inputs.append(cues(statement, statements, piece.words))
        targets += tuple_precisions(records, row["tuples"])
    return logistic_weights(inputs, targets)


def logistic_weights(inputs: Sequence[dict[str, float]], targets: Sequence[float]) -> dict[str, float]:
    names = sorted({name for one in inputs for name in one})
    table, weights = np.array([[one.get(name, 0.0) for name in names] for one in inputs]), np.zeros(len(names))
    for _ in range(20 if inputs else 0):  # Newton's method
        expected = expit(table @ weights)
        curvature = table.T * (expected * (1 - expected)) @ table + _RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curvature, table.T @ (targets - expected) - _RIDGE * weights)
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}

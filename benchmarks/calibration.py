"""Compare a model's scores with its tuples' CaRB precision, on CaRB test. Usage: calibration.py [MODEL]"""

import sys

import numpy as np

from modeling_oie.datasets_scripts.carb import CaRB
from modeling_oie.loading import load_pipeline
from modeling_oie.metrics.carb_match import tuple_precisions
from modeling_oie.metrics.scoring import score_model

gold = list(CaRB.read("test"))
_, found = score_model(load_pipeline(*sys.argv[1:]), gold)
pairs = sorted(
    (record["score"], precision)
    for records, row in zip(found, gold, strict=True)
    for record, precision in zip(records, tuple_precisions(records, row["tuples"]), strict=True)
)
means = np.array([part.mean(0) for part in np.array_split(np.array(pairs), 10)])
for name, row in zip(("Mean score", "Mean precision"), means.T, strict=True):
    print(f"| {name} | {' | '.join(f'{value:.2f}' for value in row)} |")
print(f"The mean gap over ten bins of equal size is {np.abs(means[:, 0] - means[:, 1]).mean():.3f}")

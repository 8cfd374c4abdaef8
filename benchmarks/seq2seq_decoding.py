"""Compare a seq2seq model's ways of decoding, on CaRB test. Usage: seq2seq_decoding.py MODEL CURVES.png"""

import sys
from pathlib import Path

from modeling_oie.datasets_scripts.carb import CaRB
from modeling_oie.loading import load_pipeline
from modeling_oie.metrics.comparison import compare, plot_curves
from modeling_oie.metrics.scoring import score_model

SETTINGS = {
    "Several tuples, 5th percentile": {"confidence": "percentile"},
    "Several tuples, mean": {"confidence": "mean"},
    "Several tuples, minimum": {"confidence": "minimum"},
    "Several tuples, constant": {"confidence": "constant"},
    "One tuple, 5th percentile": {"confidence": "percentile", "first_tokens": 1},
}

gold = list(CaRB.read("test"))
scores = [score_model(load_pipeline(sys.argv[1], model_kwargs=setting), gold)[0] for setting in SETTINGS.values()]
for name, result in zip(SETTINGS, compare(scores), strict=True):
    print(f"{name}: F1 {result['f1']:.3f}, AUC {result['auc']:.3f}, p for F1 {result.get('f1_p_value', 1):.3f}")
plot_curves(scores, list(SETTINGS), "CaRB test", Path(sys.argv[2]))

"""Teach the default model OIE2016's conventions from 200 sentences. Usage: adapt_to_oie2016.py OUTPUT [--lora]"""

import sys
from itertools import islice
from random import Random

import modeling_oie
from modeling_oie.datasets_scripts.oie2016 import OIE2016
from modeling_oie.datasets_scripts.overlap import benchmark_test_sentences

rows = list(OIE2016.read("train", "verbatim"))
Random(0).shuffle(rows)
examples = islice((row for row in rows if row["sentence"] not in benchmark_test_sentences()), 200)

result = modeling_oie.fine_tune(examples, sys.argv[1], lora="--lora" in sys.argv)
print(f"{result.steps} steps; {len(result.unaligned)} tuples could not be aligned")

# The fact-aware encoder of Mtumbuka's thesis, chapter 5, which gives no margin, rate, batch size or number of epochs.
name: knowledge-paper
description: This one is BERT-base, and its graph is Wikidata5M, as in the thesis.
family: knowledge
encoder: google-bert/bert-base-uncased
model:
  negative_kind: swapped
stages:
  - data:
      - {dataset: wikidata5m}
    chunk_size: 200000
report:
  - {dataset: lama, config: birth-place, split: test}
  - {dataset: lama, config: birth-date, split: test}

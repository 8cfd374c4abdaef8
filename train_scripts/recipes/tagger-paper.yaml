# The best model of Mtumbuka's thesis, chapter 3, on its own data. The sizes and rates are the family's defaults.
name: tagger-paper
description: >-
  This is the best sequence tagger of Mtumbuka's thesis (2022), at its own size and on its own data: frozen ALBERT, a
  Transformer layer and an LSTM, trained under scheme (d).
family: tagger
encoder: albert/albert-base-v1
model:
  scheme: d
  triples_only: true
stages:
  # The thesis gives no number of epochs.
  - data:
      - {dataset: neural-oie, downsample: true}
      - {dataset: oie2016, config: verbatim}
    epochs: 3
dev: {dataset: oie2016, split: dev}
metric: head
report:
  - {dataset: oie2016, split: test}
  - {dataset: carb, split: test, metric: carb}

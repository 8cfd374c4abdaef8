# Gurnee and Gu's model on its own data. The sizes are the family's defaults.
name: seq2seq-paper
description: >-
  This is Gurnee and Gu's encoder-decoder Transformer, at its own size and on its own data. It writes one triple for
  each sentence.
family: seq2seq
model:
  triples_only: true
batch_tokens: 9000
stages:
  - data:
      - {dataset: neural-oie}
    chunk_size: 500000
    learning_rate: 3.0e-4  # the paper gives no rate
dev: {dataset: oie2016, split: dev}
metric: lexical
evaluate_every: 10000
report:
  - {dataset: oie2016, split: test}
  - {dataset: carb, split: test, metric: carb}

# The best model of Mtumbuka's thesis, chapter 4, on its own data. The sizes and rates are the family's defaults.
name: generator-paper
description: >-
  This is the best generator of Mtumbuka's thesis (2022), at its own size and on its own data: frozen ELECTRA, graph
  attention and a Feedback Transformer, trained with a discriminator.
family: generator
encoder: google/electra-small-discriminator
model:
  triples_only: true
  teacher_forcing: 0.9  # the thesis gives neither this ratio nor a number of epochs
stages:
  - data:
      - {dataset: neural-oie, downsample: true}
      - {dataset: oie2016}
    epochs: 3
dev: {dataset: carb, split: dev}
report:
  - {dataset: carb, split: test}
  - {dataset: oie2016, split: test}
  - {dataset: lsoie, config: wiki, split: test}

# The best blocks of Mtumbuka's thesis, chapter 3, trained for OIE2016's head match on 2 cores.
name: tagger-albert
description: >-
  This has the best blocks of Mtumbuka's thesis (2022), chapter 3: ALBERT (cut to 4 layers), a Transformer layer and an
  LSTM. It learnt OIE2016's conventions, with predicate hints and under scheme (a).
license: apache-2.0
family: tagger
encoder: albert/albert-base-v2
encoder_options:
  hidden_act: gelu_pytorch_tanh  # the function that ALBERT uses, in one kernel
  num_hidden_layers: 4  # of 12, which all share their weights
model:
  freeze_backbone: false
  hinting: true
  dropout: 0.1
batch_size: 8
freeze_word_embeddings: true
stages:
  - data:
      - {dataset: oie2016, config: verbatim}
    epochs: 2
    learning_rate: 5.0e-5
    head_learning_rate: 1.0e-3
dev: {dataset: oie2016, split: dev}
metric: head

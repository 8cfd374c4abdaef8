# Our choice of the tagger's parts, sized for 2 cores.
name: tagger
description: >-
  This is a sequence tagger of Mtumbuka's thesis (2022), chapter 3, at a size for CPUs: a fine-tuned MiniLM with
  predicate hints, a Transformer layer and an LSTM, trained under scheme (a).
license: apache-2.0
family: tagger
encoder: sentence-transformers/all-MiniLM-L6-v2
encoder_options:
  hidden_dropout_prob: 0.0
  attention_probs_dropout_prob: 0.0
model:
  freeze_backbone: false
  hinting: true
  hidden_size: 128
  dropout: 0.0
batch_size: 16
freeze_word_embeddings: true
stages:
  - data:
      - {dataset: parse-labelled, limit: 500}
      - {dataset: oie2016, config: verbatim}
    learning_rate: 2.0e-4
    head_learning_rate: 2.0e-3
  - data:
      - {dataset: parse-labelled, limit: 4000}
    learning_rate: 2.0e-4
    head_learning_rate: 2.0e-3
dev: {dataset: carb, split: dev}
report:
  - {dataset: carb, split: test}
  - {dataset: oie2016, split: test, metric: head}

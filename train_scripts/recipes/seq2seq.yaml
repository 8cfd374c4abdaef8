# Gurnee and Gu's Transformer, sized for 2 cores.
name: seq2seq
description: >-
  This is Gurnee and Gu's encoder-decoder Transformer at a size for CPUs, started from GPT's token embeddings. It writes
  several tuples for a sentence, in that sentence's words. It learnt from model-labelled data alone.
license: apache-2.0
family: seq2seq
model:
  hidden_size: 192
  feed_forward_size: 384
  attention_heads: 6
  layers: 2
  dropout: 0.0
  constrained: true
  first_tokens: 4
batch_tokens: 1000
freeze_word_embeddings: true
stages:
  - data:
      - {dataset: parse-labelled}
    epochs: 3
    learning_rate: 1.5e-3
dev: {dataset: carb, split: dev}
report:
  - {dataset: carb, split: test}
evaluate_every: 1500

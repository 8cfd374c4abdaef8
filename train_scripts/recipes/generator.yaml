# The thesis's generator, sized for 2 cores.
name: generator
description: >-
  This is the pointer-generator of Mtumbuka's thesis (2022), chapter 4, at a size for CPUs: a fine-tuned MiniLM, graph
  attention over the dependency tree and a Transformer decoder. It learnt from model-labelled data alone.
license: apache-2.0
family: generator
encoder: sentence-transformers/all-MiniLM-L6-v2
encoder_options:
  hidden_dropout_prob: 0.0
  attention_probs_dropout_prob: 0.0
model:
  freeze_backbone: false
  encoding_layers: 2
  decoding: transformer
  decoding_layers: 2
  discriminator: false
  follow_last_word: true
  coverage_weight: 0.1
  hidden_size: 128
  attention_heads: 4
  attention_head_size: 32
  feed_forward_size: 256
  vocabulary_size: 2200  # BERT's commonest words begin at 1996
  dropout: 0.0
batch_size: 16
freeze_word_embeddings: true
stages:
  - data:
      - {dataset: parse-labelled, limit: 8000}
    learning_rate: 2.0e-4
    head_learning_rate: 2.0e-3
dev: {dataset: carb, split: dev}
report:
  - {dataset: carb, split: test}
  - {dataset: oie2016, split: test}
  - {dataset: lsoie, config: wiki, split: test, limit: 600}

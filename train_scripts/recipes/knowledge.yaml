# A fact-aware encoder, sized for 2 cores.
name: knowledge
description: This one is BERT-Tiny, and its graph is part of Wiki27K.
license: apache-2.0
family: knowledge
encoder: google/bert_uncased_L-2_H-128_A-2
encoder_options:
  hidden_dropout_prob: 0.0
  attention_probs_dropout_prob: 0.0
batch_size: 64
stages:
  - data:
      - {dataset: wiki27k, limit: 20000}
    learning_rate: 1.0e-3
dev: {dataset: wiki27k, split: dev, limit: 200}
report:
  - {dataset: wiki27k, split: test}
  - {dataset: lama, config: birth-place, split: test}
  - {dataset: lama, config: birth-date, split: test}
  - {dataset: wiki27k-cloze, split: train, limit: 5000}
  - {dataset: wiki27k-cloze, split: test, limit: 5000}

# The model that ships in the package.
name: default
description: >-
  This is the model in the modeling-oie package: a 6-layer MiniLM encoder that runs once per sentence, with a light
  tagging head for each predicate. It learnt from model-labelled data alone. CaRB dev was not trained on; it served to
  choose the labelling rules, the checkpoint and the threshold.
license: apache-2.0
family: anchor
encoder: sentence-transformers/all-MiniLM-L6-v2
# With this much data dropout is not needed, and on a CPU it takes a third of the time.
encoder_options:
  hidden_dropout_prob: 0.0
  attention_probs_dropout_prob: 0.0
augmentation: 0.04
half_size_weights: true
stages:
  - data:
      - dataset: parse-labelled
    epochs: 3
    learning_rate: 3.0e-4
    head_learning_rate: 3.0e-3
dev:
  dataset: carb
  split: dev
report:
  - dataset: carb
    split: test

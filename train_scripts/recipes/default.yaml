# The model that ships in the package.
name: default
family: anchor
encoder: sentence-transformers/all-MiniLM-L6-v2
augmentation: 0.04
half_size_weights: true
stages:
  - data:
      - dataset: parse-labelled
    epochs: 4
    learning_rate: 3.0e-4
    head_learning_rate: 3.0e-3
dev:
  dataset: carb
  split: dev
evaluate_every: 2000

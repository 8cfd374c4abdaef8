# The model that ships in the package.
name: default
description: >-
  This is the model in the modeling-oie package: three narrowed layers of MiniLM that run once per sentence, with a light
  tagging head for each predicate and each list. They learnt from model-labelled data alone. CaRB dev served to choose
  the labelling rules, the neurons, the checkpoint and the threshold, and to fit the scoring head.


  On 100 unseen sentences of each kind, a model judged these shares of its triples right: Wikipedia 80%, news 74%,
  textbooks 80% and licence texts 66%. Most of those sentences had over 100 characters.
  The commonest errors are a list split at the wrong words, or split though it holds
  only of the whole; a relative clause or participle given to the wrong noun; a list read as an apposition; a noun read
  as a verb; and a condition that was missed. In licence texts, numbered instructions come out as statements.
license: apache-2.0
family: anchor
encoder: sentence-transformers/all-MiniLM-L6-v2
# With this much data dropout is not needed, and on a CPU it takes a third of the time.
encoder_options:
  num_hidden_layers: 3
  hidden_dropout_prob: 0.0
  attention_probs_dropout_prob: 0.0
feed_forward_size: 512
model:
  head_size: 128
  finds_lists: true
augmentation: 0.05
fit_scores: true
half_size_weights: true
stages:
  - data:
      - dataset: parse-labelled
    epochs: 7
    learning_rate: 5.0e-4
    head_learning_rate: 3.0e-3
  # A short sentence gives few clues to which word is its verb, and is cheap to parse.
  - data:
      - dataset: parse-labelled
      - dataset: parse-labelled
        repeat: 2
        text:
          - {corpus: textbooks, containing: &short "^.{15,100}[.?]$"}
          - {corpus: wikipedia, share: 0.06, containing: *short}
          - {corpus: news, containing: *short}
    learning_rate: 2.5e-4
    head_learning_rate: 1.5e-3
evaluate_every: 20000
dev:
  dataset: carb
  split: dev
report:
  - dataset: carb
    split: test

# The model that ships in the package.
name: default
description: >-
  This is the model in the modeling-oie package: three narrowed layers of MiniLM that run once per sentence, with a light
  tagging head for each predicate and each list. They learnt from model-labelled data alone. CaRB dev served to choose
  the rules, the neurons, the anchor floor and the threshold, and to fit the scoring head. The shipped weights ran the
  stages as separate runs. The first three had earlier labelling rules, and the parse loss began in the third, at 0.5,
  then 0.2. So the command below will give close figures, not the same.


  On 100 unseen sentences of each kind, a model judged these shares of its triples right: Wikipedia 79%, news 78%,
  textbooks 80% and licence texts 69%. Most of those sentences had over 100 characters. The commonest errors are a list
  split at the wrong words, or split though it holds only of the whole; a phrase or clause given to the wrong noun or
  verb; an object cut short; and a condition that was missed. In licence texts, instructions come out as statements.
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
  anchor_floor: 0.01
augmentation: 0.05
parse_loss: 0.1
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
  - data:
      - dataset: parse-labelled
    <<: &late_rates {learning_rate: 4.0e-4, head_learning_rate: 2.0e-3}
  - data:
      - dataset: parse-labelled
        text:
          - {corpus: wikipedia, share: 0.03}
          - {corpus: wikipedia, share: 0.06, containing: *short}
          - &denials
            corpus: wikipedia
            share: 0.25
            containing: "(?i)\\b(unless|den(y|ies|ied)|doubt(s|ed)?|alleg\\w+|provided that|whether|no longer|neither|nobody\
              |none|shall|rumou?r\\w*|suspect(s|ed)|refused|failed to|as long as|said)\\b"
          - &reframed_wikipedia {corpus: wikipedia, share: 0.13, reframe: true}
          - &reframed_textbooks {corpus: textbooks, share: 0.4, reframe: true}
          - {corpus: textbooks, share: 0.05}
          - {corpus: textbooks, containing: *short}
          - &news {corpus: news, share: 0.7}
          - {corpus: news, containing: *short}
          - {corpus: web}
          - {corpus: oie2016}
          - {corpus: composed}
      - &headlines
        dataset: parse-labelled
        headlines: true
        text: [*news, {corpus: wikipedia, share: 0.02}, {corpus: oie2016}, {corpus: web}]
    epochs: 2
    <<: *late_rates
  - data:
      - dataset: parse-labelled
        text:
          - {corpus: wikipedia, share: 0.065}
          - *denials
          - *reframed_wikipedia
          - *reframed_textbooks
          - {corpus: textbooks, share: 0.15}
          - {corpus: textbooks, containing: *short}
          - *news
          - {corpus: news, containing: *short}
          - {corpus: web}
          - {corpus: oie2016}
          - {corpus: composed}
      - *headlines
    epochs: 4
    <<: *late_rates
evaluate_every: 20000
dev:
  dataset: carb
  split: dev
report:
  - dataset: carb
    split: test

# Tables 5.2 and 5.3 of Mtumbuka's thesis, at a small budget. First run: oie train knowledge --output runs/knowledge
recipe:
  name: knowledge-grid
  batch_size: 16
  stages:
    - data:
        - {dataset: parse-labelled, limit: 3000}
      epochs: 1
      learning_rate: 2.0e-3
      head_learning_rate: 2.0e-3
axes:
  family:
    tagger:
      family: tagger
      model: {hidden_size: 128, dropout: 0.0}
    generator:
      family: generator
      model:
        discriminator: false
        decoding: transformer
        follow_last_word: true
        coverage_weight: 0.1
        hidden_size: 128
        encoding_layers: 2
        decoding_layers: 2
        attention_heads: 4
        attention_head_size: 32
        feed_forward_size: 256
        vocabulary_size: 2200
        dropout: 0.0
  encoder:
    original: {encoder: google/bert_uncased_L-2_H-128_A-2}
    fact-aware: {encoder: runs/knowledge}
parts:
  - {family: [all], encoder: [all]}
scores:
  - {dataset: carb, split: dev}

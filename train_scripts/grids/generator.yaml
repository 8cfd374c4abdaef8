# Tables 4.1, 4.2 and 4.4 of Mtumbuka's thesis, with small blocks and a small budget.
recipe:
  name: generator-grid
  family: generator
  encoder: sentence-transformers/all-MiniLM-L6-v2
  model:
    encoding: none
    discriminator: false
    triples_only: true
    follow_last_word: true
    hidden_size: 128
    embedding_layers: 2
    encoding_layers: 2
    decoding_layers: 2
    discriminator_layers: 1
    attention_heads: 4
    attention_head_size: 32
    feed_forward_size: 256
    feedback_heads: 4
    vocabulary_size: 2200
    dropout: 0.0
  cache_encoder: true
  batch_size: 32
  stages:
    - &stage
      data:
        - &original {dataset: parse-labelled, limit: 3000}
      epochs: 3
      learning_rate: 2.0e-3
      head_learning_rate: 2.0e-3
axes:
  embedder:
    minilm: {}
    bilstm: {model: {embedding: bilstm}}
    transformer: {model: {embedding: transformer}}
    feedback: {model: {embedding: feedback}}
    bert: {encoder: google-bert/bert-base-uncased}
    electra: {encoder: google/electra-small-discriminator}
  decoder:
    feedback: {}
    transformer: {model: {decoding: transformer}}
    bilstm: {model: {decoding: bilstm}}
  setup:
    a: {}
    b: {model: {discriminator: true}}
    c: {model: {encoding: transformer}}
    d: {model: {encoding: graph}}
    e: {model: {encoding: transformer, discriminator: true}}
    f: {model: {encoding: graph, discriminator: true}}
  pointer:
    full: {}
    bare: {model: {coverage: false, generation_probability: false}}
  query:
    following: {}
    thesis: {model: {follow_last_word: false}}
  data:
    original: {}
    mixed:
      stages:
        - <<: *stage
          data:
            - *original
            - &paraphrased
              <<: *original
              paraphrase: {model: google/flan-t5-small, prompt: "Paraphrase this sentence: "}
    paraphrased:
      stages:
        - <<: *stage
          data: [*paraphrased]
parts:
  - {setup: [all]}
  - {setup: [f], pointer: [bare]}
  - {setup: [f], query: [thesis]}
  - {setup: [f], data: [mixed]}
scores:
  - {dataset: carb, split: dev}
copying: {dataset: carb, split: dev, limit: 200}
paired: [setup]

# Tables 3.1, 3.3 and A.1 of Mtumbuka's thesis, at a small budget.
recipe:
  name: tagger-grid
  family: tagger
  encoder_options: {hidden_act: gelu_pytorch_tanh}  # the function that ALBERT uses, in one kernel
  model: {triples_only: true, dropout: 0.1}
  cache_encoder: true
  batch_size: 16
  stages:
    - data:
        - {dataset: parse-labelled, limit: 500}
        - {dataset: oie2016, config: verbatim}
      epochs: 2
      learning_rate: 1.0e-3
      head_learning_rate: 1.0e-3
axes:
  embedder:
    albert: {}
    simple: {model: {embedding: word-piece}}
  encoder:
    transformer: {}
    none: {model: {encoding: none}}
    bilstm: {model: {encoding: bilstm}}
    bilstm-cnn: {model: {encoding: bilstm-cnn}}
  predictor:
    lstm: {}
    mlp: {model: {prediction: mlp}}
    crf: {model: {prediction: crf}}
    span: {model: {prediction: span}}
  scheme:
    a: {}
    b: {model: {scheme: b}}
    c: {model: {scheme: c}}
    d: {model: {scheme: d}}
  size:
    standard: {}
    1x128: {model: {encoding_layers: 1, hidden_size: 128}}
    6x128: {model: {encoding_layers: 6, hidden_size: 128}}
    1x1024: {model: {encoding_layers: 1, hidden_size: 1024}}
  hinting:
    unhinted: {}
    hinted: {model: {hinting: true}}
parts:
  - {predictor: [lstm, mlp], scheme: [all]}
  - {encoder: [all]}
  - {predictor: [all]}
  - {embedder: [all]}
  - {size: [all]}
  - {embedder: [simple], hinting: [all]}
scores:
  - {dataset: oie2016, split: dev, metric: head}
  - {dataset: carb, split: dev, metric: carb}
spans: {dataset: oie2016, config: verbatim, split: dev}
paired: [scheme]

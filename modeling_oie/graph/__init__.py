"""From records to a graph: `names` and `pronouns` find the `entities`, `edges` describes the facts, `formats` writes."""

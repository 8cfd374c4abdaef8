"""Records to a graph: `names` and `pronouns` find the `entities`, `edges` describes facts, `formats` writes."""

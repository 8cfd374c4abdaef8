"""Publish the data sets, the metrics and the Space. A model publishes itself: see `modeling_base`."""

"""A model reads served charts beside their labels, to measure what masking has left."""

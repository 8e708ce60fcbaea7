"""Finding a disease in a text, and masking it. docs/terminology.md follows one sentence."""

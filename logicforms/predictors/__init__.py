"""From a model to answers: label names, prompts and the reading of replies."""

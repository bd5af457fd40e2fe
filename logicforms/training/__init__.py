"""Fine-tuning on the transformers Trainer."""

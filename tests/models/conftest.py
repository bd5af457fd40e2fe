import pytest

MINILM = "cross-encoder/nli-MiniLM2-L6-H768"


@pytest.fixture(scope="session")
def tokenizer():
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(MINILM)


@pytest.fixture
def save_tiny(tokenizer, tmp_path):
    """Saves a small random model of any architecture, and returns its folder and the model."""
    import torch
    import transformers

    def save(model_type, auto_class="AutoModelForSequenceClassification", seed=0, **settings):
        defaults = {
            "vocab_size": len(tokenizer),
            "hidden_size": 16,
            "num_hidden_layers": 2,
            "num_attention_heads": 2,
            "intermediate_size": 32,
            "max_position_embeddings": 66,
            "initializer_range": 0.5,
            "pad_token_id": tokenizer.pad_token_id,
            "id2label": {0: "entailment", 1: "neutral", 2: "contradiction"},
        }
        torch.manual_seed(seed)
        config = transformers.AutoConfig.for_model(model_type, **defaults | settings)
        network = getattr(transformers, auto_class).from_config(config).eval()
        network.save_pretrained(tmp_path / "model")
        tokenizer.save_pretrained(tmp_path / "model")
        return tmp_path / "model", network

    return save

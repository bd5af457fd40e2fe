import json
from random import Random

import pytest

from logicforms.records import LABELS, Pair

WORDS = ["dog", "cat", "bird", "fish", "horse", "goat", "runs", "sleeps", "eats", "sings", "red", "green", "blue"]
CUES = dict(zip(LABELS, ("red", "green", "blue"), strict=True))
SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
SHAPES = {
    "t5": {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 1},
    "gpt2": {"n_embd": 32, "n_layer": 1, "n_head": 2, "n_positions": 256},
    "distilbert": {"dim": 32, "n_layers": 1, "n_heads": 2, "hidden_dim": 64},
    "llama": SIZES | {"max_position_embeddings": 256},
}


@pytest.fixture(scope="session")
def tokenizer():
    """A vocabulary this small keeps a step to a few milliseconds."""
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast

    names = ["<s>", "<pad>", "</s>", "<unk>", *WORDS, *LABELS, "Answer", ":", "yes", "no", "A", "B", "C", "user", "bot"]
    core = Tokenizer(models.WordLevel({name: number for number, name in enumerate(names)}, "<unk>"))
    core.pre_tokenizer = pre_tokenizers.Whitespace()
    core.post_processor = processors.TemplateProcessing(
        single="<s> $A", pair="<s> $A </s> $B </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return PreTrainedTokenizerFast(
        tokenizer_object=core, bos_token="<s>", pad_token="<pad>", eos_token="</s>", unk_token="<unk>"
    )


@pytest.fixture
def tiny(tokenizer, tmp_path):
    """Saves a small random model, and returns its folder."""
    import torch
    import transformers

    def save(model_type="roberta", head="ForSequenceClassification", labels=LABELS, **settings):
        shape = SHAPES.get(model_type, SIZES | {"max_position_embeddings": 66})
        tokens = {"vocab_size": len(tokenizer), "bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
        named = {"id2label": dict(enumerate(labels))} if head == "ForSequenceClassification" else {}
        settings = {"initializer_range": 0.1} | settings
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(model_type, **shape | tokens | named | settings)
        folder = tmp_path / f"{model_type}{head}"
        getattr(transformers, f"AutoModel{head}").from_config(config).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return save


@pytest.fixture
def pairs():
    """The colour that ends the hypothesis gives the label."""
    chance = Random(0)
    return [
        Pair(str(number), " ".join(chance.choices(WORDS[:10], k=chance.randint(2, 9))), f"dog {CUES[label]}", label)
        for number, label in enumerate(LABELS * 20)
    ]


@pytest.fixture
def pair_file(pairs, tmp_path):
    path = tmp_path / "pairs.jsonl"
    rows = [{"premise": pair.premise, "hypothesis": pair.hypothesis, "label": pair.label} for pair in pairs]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path

"""The Python half of check-pooling.ts.

  build FOLDER   saves a small random model in the shape of PUMA's embedder
  split FILE     moves an ONNX file's weights into FILE_data
  embed MODEL    reads a JSON array of texts, and prints sentence-transformers' vectors for them
"""

import json
import sys
from pathlib import Path

import onnx
import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Normalize, Pooling, Transformer
from tokenizers.processors import TemplateProcessing
from transformers import AutoTokenizer, PreTrainedTokenizerFast, Qwen3Config, Qwen3Model

END = "<|endoftext|>"


def build(folder):
    """Qwen3 with last-token pooling, whose tokenizer appends an end token as Qwen3-Embedding's does."""
    backend = AutoTokenizer.from_pretrained("openai-community/gpt2").backend_tokenizer
    backend.post_processor = TemplateProcessing(
        single=f"$A {END}", special_tokens=[(END, backend.token_to_id(END))]
    )
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=backend,
        eos_token=END,
        pad_token=END,
        model_input_names=["input_ids", "attention_mask"],
    )
    torch.manual_seed(0)
    config = Qwen3Config(
        vocab_size=len(tokenizer),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        head_dim=32,
        # Large enough that the last token's vector depends on the text before it.
        initializer_range=0.2,
    )
    base = str(Path(folder).with_name("base"))
    Qwen3Model(config).save_pretrained(base)
    tokenizer.save_pretrained(base)
    layers = [
        Transformer(base, max_seq_length=128),
        Pooling(config.hidden_size, pooling_mode="lasttoken"),
        Normalize(),
    ]
    SentenceTransformer(modules=layers).save(folder)


def split(file):
    onnx.save(onnx.load(file), file, save_as_external_data=True, location=f"{Path(file).name}_data")


def embed(model):
    texts = json.load(sys.stdin.buffer)
    vectors = SentenceTransformer(model, device="cpu").encode(texts, normalize_embeddings=True)
    print(json.dumps(vectors.tolist()))


{"build": build, "split": split, "embed": embed}[sys.argv[1]](sys.argv[2])

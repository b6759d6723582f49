"""Usage: convert.py FOLDER OUTPUT

Rewrites SmolLM2's safetensors in FOLDER as GGUF, without changing a weight.
llama.cpp's own converter is in none of its packages, and needs PyTorch.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal


def add_shape(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    control, normal = gguf.TokenType.CONTROL, gguf.TokenType.NORMAL
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([control if t in special else normal for t in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def widen(tensor: LocalTensor) -> np.ndarray:
    """NumPy has no bfloat16, which is the upper half of a float32."""
    bits = tensor.mmap_bytes().view(np.uint16).astype(np.uint32) << 16
    return bits.view(np.float32).reshape(tensor.shape)


def interleave(weights: np.ndarray, heads: int) -> np.ndarray:
    """Transformers rotates a head's two halves together; llama.cpp, its neighbours."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: dict) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with SafetensorsLocal(folder / "model.safetensors") as tensors:
        for name, tensor in tensors.items():
            weights = widen(tensor)
            if "q_proj" in name:
                weights = interleave(weights, config["num_attention_heads"])
            if "k_proj" in name:
                weights = interleave(weights, config["num_key_value_heads"])
            writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights)


def convert(folder: Path, output: Path) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(output, "llama")
    add_shape(writer, config)
    add_tokenizer(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))

"""Makes the fixtures of frozen.test.ts from those of make-references.py: tiny random models, and PyTorch's results.

    pip install sentence-transformers onnx onnxscript && python test/make-frozen-references.py
"""
import json
import shutil
import tempfile
from pathlib import Path

import onnx
import torch
import transformers
from safetensors.torch import save_file
from sentence_transformers import SentenceTransformer
from tokenizers import processors

FIXTURES = Path(__file__).parent / "fixtures"
TEXTS = json.loads((FIXTURES / "bert/reference.json").read_text())["texts"]
PAIRS = [[TEXTS[a], TEXTS[b]] for a, b in [(0, 1), (1, 0), (2, 3), (4, 6), (6, 5), (7, 2), (8, 0), (5, 8), (8, 8)]]
PAIRS.append([TEXTS[8] + "yes", TEXTS[8]])
SIZES = dict(hidden_size=16, num_hidden_layers=2, num_attention_heads=2, intermediate_size=24, max_position_embeddings=100)
DEBERTA = dict(
    relative_attention=True, share_att_key=True, position_biased_input=False, norm_rel_ebd="layer_norm",
    pos_att_type=["p2c", "c2p"], position_buckets=16, pooler_hidden_size=16,
)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, ensure_ascii=False))


def rounded(rows):
    return [[round(value, 6) for value in row] for row in rows.tolist()]


def make(name, auto, kind, tokenizer_kind, pair, dtype=torch.float32, **settings):
    torch.manual_seed(1)
    folder = FIXTURES / name
    shutil.rmtree(folder, ignore_errors=True)
    tokenizer = transformers.PreTrainedTokenizerFast.from_pretrained(FIXTURES / tokenizer_kind, model_max_length=98)
    ends = [(token, tokenizer.convert_tokens_to_ids(token)) for token in (tokenizer.cls_token, tokenizer.sep_token)]
    single, pair = (text.format(*dict(ends)) for text in ("{0} $A {1}", pair))
    tokenizer.backend_tokenizer.post_processor = processors.TemplateProcessing(single=single, pair=pair, special_tokens=ends)
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(tokenizer), pad_token_id=tokenizer.pad_token_id, **SIZES, **settings)
    network = auto.from_config(config, attn_implementation="eager").eval()
    for parameter in network.parameters():
        parameter.data += 0.3 * torch.randn_like(parameter)
    network.to(dtype).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    write(folder / "tokenizer.json", json.loads((folder / "tokenizer.json").read_text()))
    return folder, tokenizer, network.float()


def export(folder, network, features, output, external):
    """Replaces the safetensors with an ONNX file, as PyTorch writes it."""
    class Wrapper(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.network = network

        def forward(self, *inputs):
            return self.network(**dict(zip(features, inputs)))[output]

    (folder / "onnx").mkdir()
    path = folder / "onnx/model.onnx"
    axes = tuple({0: "batch", 1: "sequence"} for _ in features)
    program = torch.onnx.export(Wrapper().eval(), tuple(features.values()), input_names=list(features), output_names=[output], dynamic_shapes=(axes,))
    model = program.model_proto
    for part in [model.graph, *model.graph.node, *model.graph.input, *model.graph.output, *model.graph.initializer]:
        del part.metadata_props[:]
    del model.graph.value_info[:]
    onnx.save(model, path, save_as_external_data=external, location="weights.bin")
    (folder / "model.safetensors").unlink()


BERT_PAIR, ROBERTA_PAIR = "{0} $A {1} $B:1 {1}:1", "{0} $A {1} {1} $B {1}"
for name, kind, tokenizer_kind, pair, labels, settings in [
    ("bert-nli", "bert", "bert", BERT_PAIR, "ENTAILMENT NEUTRAL CONTRADICTION", {}),
    ("roberta-nli", "roberta", "roberta", ROBERTA_PAIR, "contradiction neutral entailment", dict(type_vocab_size=1, dtype=torch.bfloat16)),
    ("deberta-nli", "deberta-v2", "xlm-roberta", BERT_PAIR, "contradiction entailment neutral", dict(DEBERTA, dtype=torch.float16)),
    ("electra-nli", "electra", "bert", BERT_PAIR, "neutral contradiction entailment", dict(embedding_size=8)),
]:
    classifier = transformers.AutoModelForSequenceClassification
    folder, tokenizer, network = make(name, classifier, kind, tokenizer_kind, pair, id2label=dict(enumerate(labels.split())), **settings)
    features = dict(tokenizer(*map(list, zip(*PAIRS)), padding=True, truncation=True, return_token_type_ids=True, return_tensors="pt"))
    ids = [row[: sum(mask)] for row, mask in zip(features["input_ids"].tolist(), features["attention_mask"].tolist())]
    chances = [dict(zip(labels.lower().split(), row)) for row in rounded(network(**features).logits.softmax(-1))]
    states = [network(**tokenizer(text, truncation=True, return_tensors="pt"), output_hidden_states=True).hidden_states for text in TEXTS]
    middle, final = (rounded(torch.cat([layers[layer].mean(1) for layers in states])) for layer in (1, 2))
    write(folder / "reference.json", dict(pairs=PAIRS, ids=ids, chances=chances, texts=TEXTS, middle=middle, final=final))
    if kind == "electra":
        export(folder, network, features, "logits", external=False)

# A decoder with rotary positions, which only its ONNX file can run, under several stacks of modules.
folder, tokenizer, network = make("llama", transformers.AutoModel, "llama", "bert", BERT_PAIR, use_cache=False)
for path, shape in [("2_Dense", (12, 32)), ("3_Dense", (6, 12))]:
    (folder / path).mkdir()
    tensors = {"linear.weight": 0.2 * torch.randn(shape), **({"linear.bias": torch.randn(12)} if path == "2_Dense" else {})}
    save_file(tensors, folder / path / "model.safetensors")
    activation = "activation.Tanh" if path == "2_Dense" else "linear.Identity"
    write(folder / path / "config.json", dict(in_features=shape[1], out_features=shape[0], bias=len(tensors) == 2, activation_function=f"torch.nn.modules.{activation}"))


def stack(pooling, *more, **files):
    kinds = ["Transformer", "Pooling", *more]
    modules = [dict(idx=i, name=str(i), path=f"{i}_{kind}" if i else "", type=f"sentence_transformers.models.{kind}") for i, kind in enumerate(kinds)]
    return {"modules.json": modules, "1_Pooling/config.json": dict(word_embedding_dimension=16, **pooling), **{f"{name}.json": content for name, content in files.items()}}


PROMPTS = dict(prompts=dict(query="the city needs: ", document="taxes "), default_prompt_name="document")
cases = []
for title, files, prompt_name in [
    ("no modules", {}, None),
    ("the last token, and the default prompt", stack(dict(pooling_mode_lasttoken=True), "Normalize", config_sentence_transformers=PROMPTS), None),
    ("two Dense modules", stack(dict(pooling_mode_mean_tokens=True, pooling_mode_max_tokens=True), "Dense", "Dense", "Normalize"), None),
    ("a prompt that is not pooled", stack(dict(pooling_mode=["weightedmean", "mean_sqrt_len_tokens"], include_prompt=False), config_sentence_transformers=PROMPTS), "query"),
    ("fewer tokens and dimensions", stack(dict(pooling_mode="mean"), "Normalize", sentence_bert_config=dict(max_seq_length=9), config_sentence_transformers=dict(truncate_dim=5)), None),
]:
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        for name, content in files.items():
            write(Path(copy) / name, content)
        vectors = SentenceTransformer(copy, device="cpu").encode(TEXTS, prompt_name=prompt_name, batch_size=1)
    cases.append(dict(title=title, files=files, promptName=prompt_name, vectors=rounded(vectors)))
write(folder / "reference.json", dict(texts=TEXTS, cases=cases))
features = dict(tokenizer(TEXTS, padding=True, truncation=True, return_token_type_ids=False, return_tensors="pt"))
features["position_ids"] = torch.arange(98).repeat(len(TEXTS), 1)
export(folder, network, features, "last_hidden_state", external=True)

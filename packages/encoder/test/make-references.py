"""Makes test/fixtures: tiny random models, and what PyTorch computes with them.

    pip install sentence-transformers && python test/make-references.py
"""
import json
import shutil
from pathlib import Path

import torch
import transformers
from safetensors.torch import save_file
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

FIXTURES = Path(__file__).parent / "fixtures"
TEXTS = [
    "I agree with the following: Taxes should rise.",
    "I disagree with the following: Taxes should rise.",
    "Café owners in Zürich aren't naïve!",
    "Buses 🚌 are great 👍🏽",
    "计程车 should be 便宜",
    "Yes",
    "",
    "  Spaces,\ttabs and <pad> or [PAD] too ",
    "the city needs more parks and fewer cars, " * 20,
]
TRIPLETS = {"anchor": [0, 0, 1, 2, 8, 4], "positive": [2, 3, 4, 7, 0, 6], "negative": [1, 1, 0, 5, 3, 8]}
STEPS, RATE, MARGIN, POSITIONS = 20, 1e-3, 5.0, 100


def make_tokenizer(kind):
    """Each family's own pipeline, with a vocabulary learned from the texts less their last emoji and character."""
    specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"] if kind == "bert" else ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    pad, unk, first, last, mask = specials if kind == "bert" else [specials[i] for i in (1, 3, 0, 2, 4)]
    if kind == "roberta":
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        trainer = trainers.BpeTrainer(vocab_size=320, special_tokens=specials, initial_alphabet=pre_tokenizers.ByteLevel.alphabet())
    elif kind == "xlm-roberta":
        tokenizer = Tokenizer(models.Unigram())
        tokenizer.normalizer = normalizers.NFKC()
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
        trainer = trainers.UnigramTrainer(vocab_size=90, special_tokens=specials, unk_token=unk)
    else:
        tokenizer = Tokenizer(models.WordPiece(unk_token=unk))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        trainer = trainers.WordPieceTrainer(vocab_size=140, special_tokens=specials)
    tokenizer.train_from_iterator([text.replace("👍🏽", "").replace("宜", "") for text in TEXTS], trainer)
    ends = [(token, tokenizer.token_to_id(token)) for token in (first, last)]
    tokenizer.post_processor = processors.TemplateProcessing(single=f"{first} $A {last}", special_tokens=ends)
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, pad_token=pad, unk_token=unk, cls_token=first, sep_token=last, mask_token=mask,
        model_max_length=POSITIONS - 2,
    )


def train(folder, learning=""):
    """The losses and the first gradients, when the tensors learn whose names begin with `learning`."""
    model = SentenceTransformer(str(folder), device="cpu").eval()
    features = model.preprocess(TEXTS)
    named = {name: p for name, p in model[0].auto_model.named_parameters() if name.startswith(learning)}
    optimiser = torch.optim.AdamW(
        [{"params": [p for p in named.values() if (p.dim() > 1) == decays], "weight_decay": 0.01 * decays} for decays in (True, False)],
        lr=RATE,
    )
    losses = []
    for step in range(STEPS):
        embedded = model(dict(features))["sentence_embedding"]
        loss = torch.nn.functional.triplet_margin_loss(*(embedded[rows] for rows in TRIPLETS.values()), margin=MARGIN)
        optimiser.zero_grad()
        loss.backward()
        if step == 0:
            gradients = {name: p.grad.clone() for name, p in named.items() if p.grad is not None}
        torch.nn.utils.clip_grad_norm_(named.values(), 1.0)
        optimiser.step()
        losses.append(loss.item())
    return losses, gradients


for kind in ["bert", "roberta", "xlm-roberta", "mpnet"]:
    torch.manual_seed(1)
    folder = FIXTURES / kind
    shutil.rmtree(folder, ignore_errors=True)
    tokenizer = make_tokenizer(kind)
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=len(tokenizer), hidden_size=16, num_hidden_layers=2, num_attention_heads=2, intermediate_size=24,
        max_position_embeddings=POSITIONS, pad_token_id=tokenizer.pad_token_id,
    )
    network = transformers.AutoModel.from_config(config)
    for parameter in network.parameters():
        parameter.data += 0.2 * torch.randn_like(parameter)
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)

    model = SentenceTransformer(str(folder), device="cpu").eval()
    features = model.preprocess(TEXTS)
    ids = [row[: sum(mask)] for row, mask in zip(features["input_ids"].tolist(), features["attention_mask"].tolist())]
    vectors = model.encode(TEXTS).tolist()
    losses, gradients = train(folder)
    save_file(gradients, folder / "gradients.safetensors")
    reference = dict(texts=TEXTS, ids=ids, vectors=vectors, triplets=TRIPLETS, margin=MARGIN, rate=RATE, losses=losses)
    reference["frozenLosses"] = [train(folder, learning)[0] for learning in ("encoder.layer.", "encoder.layer.1.")]
    (folder / "reference.json").write_text(json.dumps(reference, ensure_ascii=False))

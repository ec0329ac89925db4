"""Seconds to embed the texts, and per step of each run of batches, in sentence-transformers under CUDA. See gpu.ts."""
import json
import sys
import time

import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.util import batch_to_device

request = json.load(sys.stdin)
texts, warm_up = request["texts"], request["warmUp"]
model = SentenceTransformer(request["model"], device="cuda")
optimiser = torch.optim.AdamW(model.parameters(), lr=2e-5, fused=True)


def timed(work):
    torch.cuda.synchronize()
    start = time.perf_counter()
    work()
    torch.cuda.synchronize()
    return time.perf_counter() - start


def train(batches, precision):
    model.train()
    for batch in batches:
        with precision():
            features = batch_to_device(model.preprocess([texts[i] for i in batch["texts"]]), "cuda")
            vectors = model(features)["sentence_embedding"]
            loss = torch.nn.functional.triplet_margin_loss(*(vectors[rows] for rows in batch["triplets"]), margin=5)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()


answer = {}
for name in ["float32", "bfloat16"]:
    precision = lambda: torch.autocast("cuda", torch.bfloat16, enabled=name == "bfloat16")
    with precision():
        model.encode(texts[:500], batch_size=256)
        answer[name] = {"embedding": timed(lambda: model.encode(texts, batch_size=256)), "steps": []}
    for batches in request["runs"]:
        train(batches[:warm_up], precision)
        answer[name]["steps"].append(timed(lambda: train(batches[warm_up:], precision)) / len(batches[warm_up:]))
print(json.dumps(answer))

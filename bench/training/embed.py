"""Token ids and vectors from sentence-transformers, which sorts its batches by length. See embed.ts."""
import json
import sys
import time

from sentence_transformers import SentenceTransformer

request = json.load(sys.stdin)
texts, compared = request["texts"], request["compared"]
start = time.perf_counter()
model = SentenceTransformer(request["model"], device="cpu")
if not request.get("withLoading"):
    model.encode(texts[:8])
    start = time.perf_counter()
vectors = model.encode(texts)
seconds = time.perf_counter() - start
ids = [model.preprocess([text])["input_ids"][0].tolist() for text in texts[:compared]]
print(json.dumps({"seconds": seconds, "ids": ids, "vectors": vectors[:compared].flatten().tolist()}))

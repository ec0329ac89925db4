"""Trains sentence-transformers with the authors' settings. See triplet-peer.ts."""
import json
import resource
import sys
import tempfile
import time

from datasets import Dataset
from sentence_transformers import SentenceTransformer, SentenceTransformerTrainer, SentenceTransformerTrainingArguments
from sentence_transformers.sentence_transformer.losses import TripletLoss

request = json.load(sys.stdin)
texts = request["texts"]
# Without the Normalize module, under which a margin of 5 cannot be met.
model = SentenceTransformer(modules=list(SentenceTransformer(request["model"]))[:2], device="cpu")
data = Dataset.from_dict({name: [texts[i] for i in column] for name, column in request["triplets"].items()})
with tempfile.TemporaryDirectory() as folder:
    arguments = SentenceTransformerTrainingArguments(
        folder, num_train_epochs=request["epochs"], per_device_train_batch_size=request["batch"], learning_rate=2e-5, weight_decay=0.01, warmup_steps=0.1,
        bf16=request["bfloat16"], use_cpu=True, save_strategy="no", report_to="none", disable_tqdm=True,
    )
    trainer = SentenceTransformerTrainer(model=model, args=arguments, train_dataset=data, loss=TripletLoss(model, triplet_margin=5))
    start, cpu_start = time.perf_counter(), time.process_time()
    trainer.train()
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
vectors = model.encode(texts).flatten().tolist() if request["embed"] else []
print(json.dumps({"seconds": seconds, "cpuSeconds": cpu_seconds, "peakMb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, "vectors": vectors}))

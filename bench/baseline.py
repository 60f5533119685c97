"""Times sentence-transformers on the JSON array of texts on standard input, at each batch size given."""

import json
import sys
import time

import sentence_transformers
import torch

texts = json.load(sys.stdin.buffer)
model = sentence_transformers.SentenceTransformer(
    "sentence-transformers/all-MiniLM-L6-v2", device="cpu"
)
model.encode([f"Warming up, {number} of 32." for number in range(32)])

runs = []
for batch_size in map(int, sys.argv[1:]):
    started, cpu_started = time.perf_counter(), time.process_time()
    vectors = model.encode(texts, batch_size=batch_size, normalize_embeddings=True)
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    runs.append({"batchSize": batch_size, "seconds": seconds, "cpuSeconds": cpu_seconds})

versions = f"sentence-transformers {sentence_transformers.__version__}, torch {torch.__version__}"
print(json.dumps({"versions": versions, "runs": runs, "vectors": vectors.tolist()}))

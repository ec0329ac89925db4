"""Times scikit-learn's PCA on a file of float32 rows, and saves its result in float64 for comparison."""
import json, sys, time
import numpy as np
from sklearn.decomposition import PCA

request = json.load(sys.stdin)
x = np.fromfile(request["path"], np.float32).reshape(-1, request["dimensions"])
seconds = []
for _ in range(3):
    start = time.perf_counter()
    PCA(4).fit_transform(x)
    seconds.append(time.perf_counter() - start)
exact = PCA(4, svd_solver="covariance_eigh")
scores = exact.fit_transform(x.astype(np.float64))
json.dump({"seconds": sorted(seconds)[1], "axes": exact.components_.ravel().tolist(),
           "variances": exact.explained_variance_.tolist(), "scores": scores[:1000].ravel().tolist()}, sys.stdout)

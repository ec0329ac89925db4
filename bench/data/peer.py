"""Does with pandas, Polars or json what `beliefspace check` does. Its time leaves out the import."""
import importlib
import json
import sys
import time

KEY = ["person", "statement"]


def with_pandas(pd, path):
    votes = pd.read_csv(path, dtype={"person": str, "statement": str})
    for name in KEY:
        votes[name] = pd.factorize(votes[name], sort=True)[0]
    if "timestamp" in votes:
        votes = votes.sort_values([*KEY, "timestamp"]).drop_duplicates(KEY, keep="last")
    else:
        votes = votes.sort_values(KEY).drop_duplicates().drop_duplicates(KEY, keep=False)
    return int((votes.vote != 0).sum())


def with_polars(pl, path):
    votes = pl.read_csv(path, schema_overrides={name: pl.Categorical for name in KEY})
    if "timestamp" in votes.columns:
        votes = votes.sort([*KEY, "timestamp"]).unique(KEY, keep="last", maintain_order=True)
    else:
        votes = votes.unique().unique(KEY, keep="none").sort(KEY)
    return votes.filter(pl.col("vote") != 0).height


def with_json(json, path):
    stances = {}
    with open(path, encoding="utf-8") as file:
        debates = json.load(file)
    for key, debate in debates.items():
        for side in "12":
            name, position = (debate[f"participant_{side}_{field}"] for field in ("name", "position"))
            voters = [vote["user_name"] for vote in debate["votes"] if vote["votes_map"][name]["Agreed with after the debate"]]
            for person in [name, *voters]:
                stances.setdefault((person, key), set()).add(position)
    return sum(len(sides) == 1 for sides in stances.values())


request = json.load(sys.stdin)
library = importlib.import_module(request["reader"])
start = time.perf_counter()
votes = globals()[f"with_{request['reader']}"](library, request["path"])
print(json.dumps({"votes": votes, "seconds": time.perf_counter() - start}))

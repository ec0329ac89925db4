# red-dwarf on a Polis export. Reads {folder, count?, heldOut?, given?} and prints each person's group, and each group's
# representative statements. `heldOut` hides a fifth of the votes; `given` takes the export's own groups.
import json
import sys

import pandas as pd
from reddwarf.implementations.base import run_pipeline
from reddwarf.utils.stats import calculate_comment_statistics_dataframes, select_representative_statements

request = json.load(sys.stdin)
comments = pd.read_csv(f"{request['folder']}/comments.csv")
table = pd.read_csv(f"{request['folder']}/participants-votes.csv", index_col="participant")
kept = set(comments.loc[comments["moderated"] >= 0, "comment-id"])
matrix = table[[name for name in table if name.isdigit() and int(name) in kept]].rename(columns=int)

if request.get("given"):
    labels = table["group-id"].dropna().astype(int)
    statistics, _ = calculate_comment_statistics_dataframes(matrix.loc[labels.index], labels.values)
    representative = select_representative_statements(statistics)
else:
    votes = matrix.stack().dropna().rename_axis(["participant_id", "statement_id"]).rename("vote").reset_index()
    settings = {}
    if request.get("heldOut"):
        # No passes and a threshold of two votes serve it better here than its defaults.
        votes = votes[((votes.participant_id + votes.statement_id) % 5 != 0) & (votes.vote != 0)]
        settings = {"min_user_vote_threshold": 2}
    records = votes.assign(modified=0).to_dict("records")
    result = run_pipeline(records, force_group_count=request.get("count"), random_state=1, **settings)
    labels, representative = result.participants_df["cluster_id"].dropna(), result.repness

print(json.dumps({
    "groups": {str(person): int(group) for person, group in labels.items()},
    "representative": {
        str(group): [[str(row["tid"]), 1 if row["repful-for"] == "agree" else -1] for row in rows]
        for group, rows in representative.items()
    },
}))

"""Addresses that differ only in their queries."""

import json
from hashlib import sha256
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from jobs import all_tables, manifest, story, succeed, table, write_files
from sites import page, serving

SECRET = "s3cr3t"


def age(old_ids):
    """Gives the documents in `out` the ids and the columns that the last release wrote."""
    (shard,) = Path("out").glob("documents/*")
    rows = [
        row | {"doc_id": old_ids[row["doc_id"]], "fingerprint": row["doc_id"]}
        for row in pq.read_table(shard).to_pylist()
    ]
    old = "topic doc_id source title date text query fingerprint url outlet".split()  # noqa: SIM905
    schema = pa.schema([pq.read_schema(shard).field(name) for name in old])
    pq.write_table(pa.Table.from_pylist(rows, schema), shard)
    found = manifest("out")
    found["models"]["code"] = "older"
    found["shards"]["documents"][shard.name]["sha256"] = sha256(shard.read_bytes()).hexdigest()
    write_files("out", {"_manifest.json": json.dumps(found)})


def test_each_query_is_a_document_and_an_older_folder_loses_none():
    down, edited = f"/news/read?id=7&token={SECRET}", "/news/view.html?to=a/b"
    bodies = {
        down: page("Homes", story(1)),
        edited: page("Roads", story(2)),
        f"/news/list;jsessionid={SECRET}": page("Ships", story(3)),
        "/news/rows.jsonl?sheet=1": json.dumps({"text": story(4)}),
        "/news/signed?expires=1": page("Trains", story(5)),
    }
    with serving(bodies) as server:

        def night():
            inputs = [f"http://{server.host}{path}" for path in bodies]
            succeed("summarize", *inputs, "-o", "out", "--update", "--since", "last")
            assert SECRET not in repr([all_tables("out"), manifest("out")])
            return {row["doc_id"]: row for row in table("out", "documents")}

        first = night()
        age(
            {
                "read?id=7": "read",
                "view.html?to=a%2Fb": "view.html",
                "list": f"list;jsessionid={SECRET}",
                "rows.jsonl?sheet=1#1": "rows.jsonl#1",
                "signed?expires=1": "signed",
            }
        )
        bodies |= {
            down: 404,
            edited: page("Roads", f"{story(2)} The council meets again in May."),
            "/news/read": page("Farms", story(6)),
            "/news/read?id=8": page("Parks", story(7)),
            "/news/rows.jsonl?sheet=2": json.dumps({"text": story(8)}),
            "/news/signed?expires=2": bodies["/news/signed?expires=1"],
        }
        del bodies["/news/signed?expires=1"]
        second = night()
    assert {doc_id: row["known"] for doc_id, row in second.items()} == {
        "list": True,
        "read": False,
        "read?id=7": True,
        "read?id=8": False,
        "rows.jsonl?sheet=1#1": True,
        "rows.jsonl?sheet=2#1": False,
        "signed?expires=2": True,
        "view.html?to=a%2Fb": False,
    }
    assert second["read?id=7"]["text"] == first["read?id=7"]["text"]
    assert [row["doc_id"] for row in table("out", "rejects")] == ["read?id=7"]

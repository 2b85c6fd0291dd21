"""The request has an address's secrets, and nothing that is stored or shown does."""

import base64
import json
from hashlib import sha256
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from jobs import all_tables, manifest, run, story, succeed, table, write_files
from sites import feed, item, page, serving

SECRET = "s3cr3t"


def everything(*results):
    """All that the jobs said and stored, and that the digest and the report show of it."""
    shown = succeed("digest", "out"), succeed("report", "out", "--html", "-")
    said = [result.stdout + result.stderr for result in (*results, *shown)]
    return repr([said, all_tables("out"), manifest("out")])


def test_no_secret_in_an_address_is_stored_or_shown():
    links = [
        f"https://me:{SECRET}@post.example/a?id=7",
        f"https://post.example/b?id=8&token={SECRET}",
        f"https://post.example/read?token={SECRET}1",
        f"https://post.example/read?token={SECRET}2",
    ]
    items = feed(*(item(story(n), link=link) for n, link in enumerate(links)))
    paths = [f"/feed?api_key={SECRET}&id=7", f"/page?id=7&token={SECRET}", f"/gone?token={SECRET}"]
    bodies = {paths[0]: items, paths[1]: page("Homes", story(9))}
    row = {"id": links[1], "url": links[0], "text": story(10)}
    write_files("in", {"rows.jsonl": json.dumps(row)})
    with serving(bodies) as server:
        inputs = [f"http://{SECRET}@{server.host}{path}" for path in paths]
        night = "summarize", "in", *inputs, "-o", "out", "--update", "--each"
        results = [succeed(*night)]
        sent = {headers["Authorization"].split()[1] for _, headers in server.requests}
        assert {base64.b64decode(each).decode() for each in sent} == {f"{SECRET}:"}
        documents = table("out", "documents")
        assert SECRET not in everything(*results)
        for status in (403, 503):
            bodies[paths[0]] = status
            results.append(run(*night))
    assert [result.exit_code for result in results] == [0, 0, 1]
    assert SECRET not in everything(*results)
    assert (len(documents), table("out", "documents")) == (6, documents)
    assert f"http://{server.host}/feed?id=7" in {row["source"] for row in documents}
    assert {"https://post.example/a?id=7", "https://post.example/b?id=8"} < {
        row["url"] for row in documents
    }


def test_a_folder_that_holds_secrets_is_cleaned_and_loses_no_row():
    links = [f"https://post.example/read?token={SECRET}{n}" for n in range(2)]
    items = feed(*(item(story(n), link=link) for n, link in enumerate(links)))
    bodies = {f"/{name}/feed?api_key={SECRET}": items for name in ("up", "down")}
    with serving(bodies) as server:
        night = "summarize", *(f"http://{server.host}{p}" for p in bodies), "-o", "out", "--update"
        succeed(*night)
        # As the last release wrote it.
        (shard,) = Path("out").glob("documents/*")
        rows = pq.read_table(shard).to_pylist()
        for row in rows:
            row["doc_id"] = row["url"] = links[row["text"] == story(1)]
            row["source"] = f"http://{server.host}/{row['topic']}/feed?api_key={SECRET}"
        old = "topic doc_id source title date text query fingerprint url outlet".split()  # noqa: SIM905
        schema = pa.schema([pq.read_schema(shard).field(name) for name in old])
        pq.write_table(pa.Table.from_pylist(rows, schema), shard)
        found = manifest("out")
        found["models"]["code"] = "older"
        found["shards"]["documents"][shard.name]["sha256"] = sha256(shard.read_bytes()).hexdigest()
        write_files("out", {"_manifest.json": json.dumps(found)})
        bodies[f"/down/feed?api_key={SECRET}"] = 404
        for _ in range(2):
            assert SECRET not in everything(succeed(*night))
            kept = sorted((row["topic"], row["text"]) for row in table("out", "documents"))
            assert kept == sorted((row["topic"], row["text"]) for row in rows)

"""A month of cron jobs, on most nights of which something goes wrong.

`TREEPRESS_SEED` gives another month.
"""

import json
import os
import random
import shutil
from collections import Counter
from itertools import count
from pathlib import Path

from jobs import manifest, story, succeed, table, write_files
from mishaps import Mishap, warm_jobs
from sites import ERROR_PAGES, feed, item, page, serving

SEED = int(os.environ.get("TREEPRESS_SEED", "1"))
FAULTS = ["error page", "cut file", "emptied folder", "damaged shard", "error", "kill"]


def month(draw):
    """Each night's faults. The first and the last have none."""
    return [set(), *({f for f in FAULTS if draw.random() < 0.25} for _ in range(28)), set()]


def draw_mishap(draw, faults):
    kinds = sorted(faults & {"error", "kill"})
    places = [("/in/", 20, False), ("/out", 250, False), ("/out", 60, True)]
    where, calls, committing = draw.choice(places)
    return Mishap(draw.choice(kinds), where, draw.randint(1, calls), committing) if kinds else None


def damage_a_shard(draw):
    for shard in list(Path("out").glob(draw.choice(["documents/*", "documents/*", "sentences/*"]))):
        shard.unlink() if draw.random() < 0.3 else shard.write_bytes(shard.read_bytes()[:-9])


def stored_bytes():
    return {path: path.read_bytes() for path in Path("out").glob("[a-z]*/*")}


def content(name, numbers):
    if name.endswith(".jsonl"):
        return "".join(json.dumps({"id": n, "text": story(n, 1)}) + "\n" for n in numbers)
    if name.endswith(".csv"):
        return "id,text\n" + "".join(f'{n},"{story(n, 1)}"\n' for n in numbers)
    return feed(*(item(story(n, 1), str(n)) for n in numbers))


def cut(draw, text):
    """In the middle of a document, since a cut between two is a deletion."""
    return text[: draw.choice([at for at in range(len(text)) if text.startswith("Monday", at)])]


def test_no_night_loses_a_document():
    draw, numbers, bodies = random.Random(SEED), count(), {}
    whole_files = ["/feed", "feeds/feed.xml", "rows.jsonl", "rows.csv"]
    truth = {name: [next(numbers), next(numbers)] for name in [*whole_files, "notes", "pages"]}
    write_files("warm", {"1.txt": story(0)})
    last, ends = set(), Counter()
    with serving(bodies) as server, warm_jobs("compress", "warm") as run:
        command = ["compress", "in", f"http://{server.host}/feed", "-o", "out", "--update", "-q"]
        for night, faults in enumerate(month(draw)):
            draw.choice(list(truth.values())).append(next(numbers))
            if len(shrinking := draw.choice(list(truth.values()))) > 2:
                shrinking.remove(draw.choice(shrinking))
            files = {name: content(name, truth[name]) for name in whole_files}
            files |= {f"notes/{n}.txt": story(n, 1) for n in truth["notes"]}
            files |= {f"pages/{n}.html": page("Homes", story(n, 1)) for n in truth["pages"]}
            if night % 10 < 5:
                faults.add("unfinished line")
                files["rows.jsonl"] += '{"id": 99, "text": "The coun'
            if "cut file" in faults:
                name = draw.choice(whole_files)
                files[name] = cut(draw, files[name])
            if "error page" in faults:
                served = [*whole_files[:2], f"pages/{truth['pages'][0]}.html"]
                files[draw.choice(served)] = draw.choice(ERROR_PAGES)
            if "emptied folder" in faults:
                folder = draw.choice(["notes", "pages", "feeds"])
                files = {name: text for name, text in files.items() if not name.startswith(folder)}
                files[f"{folder}/.keep"] = ""
            if "damaged shard" in faults:
                damage_a_shard(draw)
            bodies["/feed"] = files.pop("/feed")
            shutil.rmtree("in", ignore_errors=True)
            write_files("in", files)

            before, mishap = stored_bytes(), draw_mishap(draw, faults)
            status, said = run(command, mishap)
            ends[status] += 1
            why = night, faults, mishap, said
            if Path("out/_treepress/commit.json").exists():
                # Any command finishes a commit that has begun.
                succeed("report", "out")
            if status and stored_bytes() == before:
                assert faults and Path("out/_manifest.json").exists(), why
                continue
            there = {story(n, 1) for some in truth.values() for n in some}
            texts = {row["text"] for row in table("out", "documents")}
            assert last & there <= texts <= last | there, why
            assert {row["text"] for row in table("out", "sentences")} == texts, why
            assert manifest("out")["counts"]["documents"] == len(texts), why
            assert faults or there <= texts, why
            last = texts
    assert ends[0] >= 10 and ends[1] and ends[-9], ends


def test_each_item_of_a_rolling_feed_is_new_on_one_night():
    draw, bodies = random.Random(SEED), {}
    towns = ["Ardwell", "Kelmouth", "Sorrel"]
    write_files("warm", {"1.txt": story(0)})
    published, told, seen, ends = [], Counter(), None, Counter()
    # An item falls off its feed soon after it has been told.
    oldest = 0
    with serving(bodies) as server, warm_jobs("summarize", "warm") as run:
        command = ["summarize", "in", f"http://{server.host}/feed", "-o", "out", "--update", "-q"]
        command += ["--since", "last", "--cluster", "--stock-models", "none"]
        for night, faults in enumerate(month(draw)):
            for _ in range(draw.choice([0, 1, 2]) if night else 2):
                number = len(published)
                text = f"The council of {draw.choice(towns)} approved {number + 2} homes on Monday."
                published.append((text, str(number), None, draw.choice([night, night - 3, None])))
            items = [item(*each) for each in published]
            latest = {name: feed(*items[oldest + n :: 2]) for n, name in ((0, "even"), (1, "odd"))}
            spoilt = draw.choice(sorted(latest))
            if "cut file" in faults:
                latest[spoilt] = cut(draw, latest[spoilt])
            if "error page" in faults:
                latest[spoilt] = draw.choice(ERROR_PAGES)
            bodies["/feed"] = latest["even"]
            write_files("in", {"feed.xml": latest["odd"]})
            if "emptied folder" in faults:
                Path("in/feed.xml").unlink()
            if "damaged shard" in faults:
                damage_a_shard(draw)

            status, said = run(command, mishap := draw_mishap(draw, faults))
            ends[status] += 1
            why = night, faults, mishap, said
            found = manifest("out") if Path("out/_manifest.json").exists() else seen
            if found == seen or found.get("interrupted"):
                assert status and faults, why
                continue
            assert status in (0, -9), why
            seen, documents = found, table("out", "documents")
            new = {row["doc_id"]: row["text"] for row in documents if not row["known"]}
            told.update(new.values())
            assert sorted(row["text"] for row in documents) == sorted(told), why
            quoted = {line["doc_id"] for row in table("out", "summaries") for line in row["lines"]}
            assert quoted <= new.keys(), why
            while oldest + 4 <= len(published) and all(
                p[0] in told for p in published[oldest:][:2]
            ):
                oldest += 2
    assert told == Counter(text for text, *_ in published)
    assert oldest > 10 and ends[0] >= 10 and ends[1] + ends[-9] >= 3, ends

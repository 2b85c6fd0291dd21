import pickle
import uuid
from dataclasses import replace

import apache_beam as beam
import pytest
from feeds import example_news, one_day, reports

from treepress.models.encoder.stock_models import EMBEDDER, StockModel
from treepress.models.stories.grouping import find_stories
from treepress.models.stories.settings import StorySettings
from treepress.runners.engines.local.runner import run_locally
from treepress.transforms.cluster_documents import ClusterDocuments

FEED = [*example_news(), *one_day(), *reports("large", 150), replace(one_day()[0], topic="other")]


def building(folder, settings):
    def keep(document):
        (folder / uuid.uuid4().hex).write_bytes(pickle.dumps(document))

    return lambda pipeline: (
        pipeline | beam.Create(FEED) | ClusterDocuments(settings) | beam.Map(keep)
    )


def is_as_in_memory(folder):
    found = [pickle.loads(file.read_bytes()) for file in folder.iterdir()]
    return sorted(found, key=lambda d: (d.topic, d.doc_id)) == find_stories(FEED, StorySettings())


def test_several_bundles_give_what_one_process_does(tmp_path):
    run_locally(building(tmp_path, StorySettings()), [], None, 3)
    assert is_as_in_memory(tmp_path)


def test_a_worker_without_the_drivers_model_fails_the_job(tmp_path):
    settings = StorySettings(embedder=StockModel(EMBEDDER, str(tmp_path / "absent"), "0"))
    with pytest.raises(Exception, match="a worker lacks the stock model"):
        run_locally(building(tmp_path, settings), [], None, 1)

import subprocess
import sys

CHECK = """
import sys, warnings
import requests
before = list(warnings.filters)
from treepress.transforms.parser.corenlp.connection import Connection
assert Connection.__mro__[1].__module__ == "corenlp_client"
assert warnings.filters == before
assert "nltk" not in sys.modules
"""


def test_loading_the_client_leaves_warnings_on_and_nltk_alone():
    subprocess.run([sys.executable, "-c", CHECK], check=True)

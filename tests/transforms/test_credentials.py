import pytest

from treepress.transforms.credentials import without_secrets


@pytest.mark.parametrize(
    ("given", "left"),
    [
        ("https://x.example/a?api_key=S&id=7", "https://x.example/a?id=7"),
        ("https://x.example/a?id=7&Access-Token=S&sig=S#top", "https://x.example/a?id=7#top"),
        ("https://x.example/a?apiKey=S&X-Amz-Signature=S%2F&p=2", "https://x.example/a?p=2"),
        ("https://x.example/a;jsessionid=S?id=7", "https://x.example/a?id=7"),
        ("https://x.example/a#access_token=S", "https://x.example/a"),
        ("https://x.example/a?key=AIzaS", "https://x.example/a"),
        ("HTTP://S@x.example/a", "HTTP://x.example/a"),
        ("ftp://me:p@ss w?rd@x.example/a@b", "ftp://x.example/a@b"),
        ("feed.xml#/a?token=S", "feed.xml#/a"),
        (
            "http://x.example/?to=http%3A%2F%2Fy%2F%3Ftoken%3DS",
            "http://x.example/?to=http%3A%2F%2Fy%2F",
        ),
        ("503, url='http://x.example/a?token=S' failed", "503, url='http://x.example/a' failed"),
    ],
)
def test_secrets_go(given, left):
    assert without_secrets(given) == without_secrets(left) == left


@pytest.mark.parametrize(
    "address",
    [
        "https://x.example/a?id=7&author=Venn&keyword=pier&key=12&sort_key=day&q=a+b%20c&flag",
        "https://x.example/@venn/a?to=desk@x.example",
        "http://x.example:8080?to=desk@x.example",
        "abfs://container@account.example/a",
        "news/a?token=1.txt",
    ],
)
def test_all_else_stays(address):
    assert without_secrets(address) == address

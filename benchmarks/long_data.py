"""Long documents: those of written/, and some of Debian 12's, which `apt-get download` fetches."""

from pathlib import Path

from other_texts import unpacked
from summary_data import article

from treepress.models.parser.sentences import find_sentences
from treepress.models.records import Document
from treepress.transforms.corpora.summaries import read_topics
from treepress.transforms.readers.sources.options import ReadOptions

# For each package, the names of its documents.
SPLITS = {
    "train": {
        "anarchism": "secA1.html secD2.html secE1.html secF2.html secG5.html secJ1.html",
        "bzip2-doc": "manual.pdf",
        "debian-faq": "debian-faq.en.pdf",
        "doc-debian": "constitution.txt bug-reporting.txt",
        "git-doc": "bundle-uri.html hash-function-transition.html partial-clone.html reftable.html",
        "gnu-standards": "standards.pdf",
        "libtasn1-doc": "libtasn1.pdf",
        "maint-guide": "maint-guide.en.pdf",
        "python3.11-doc": "sockets.html regex.html isolating-extensions.html pyporting.html",
        "r-cran-actuar": "credibility.pdf risk.pdf",
        "r-cran-coin": "LegoCondInf.pdf Implementation.pdf",
        "r-cran-desolve": "deSolve.pdf compiledCode.pdf",
        "r-cran-flexmix": "flexmix-intro.pdf mixture-regressions.pdf",
        "r-cran-formula": "Formula.pdf",
        "r-cran-glmnet": "glmnet.pdf",
        "r-cran-kernlab": "kernlab.pdf",
        "r-cran-lme4": "lmer.pdf",
        "r-cran-maxlik": "using-maxlik.pdf",
        "r-cran-metafor": "metafor.pdf",
        "r-cran-multcomp": "generalsiminf.pdf",
        "r-cran-party": "MOB.pdf",
        "r-cran-partykit": "ctree.pdf",
        "r-cran-pscl": "countreg.pdf",
        "r-cran-rcpp": "Rcpp-jss-2011.pdf Rcpp-modules.pdf",
        "r-cran-rpart": "longintro.pdf",
        "r-cran-sandwich": "sandwich.pdf sandwich-CL.pdf",
        "r-cran-sp": "intro_sp.pdf",
        "r-cran-strucchange": "strucchange-intro.pdf",
        "r-cran-survival": "timedep.pdf compete.pdf adjcurve.pdf",
        "r-cran-vcd": "strucplot.pdf",
        "r-cran-vegan": "diversity-vegan.pdf",
        "r-cran-xts": "xts.pdf",
        "r-cran-zoo": "zoo.pdf",
        "r-doc-pdf": "R-data.pdf R-lang.pdf",
        "shared-mime-info": "shared-mime-info-spec.pdf",
    },
    "test": {
        "base-files": "GPL-3 MPL-2.0",
        "r-cran-fitdistrplus": "paper2JSS.pdf",
        "r-cran-forecast": "JSS2008.pdf",
        "r-cran-ordinal": "clm_article.pdf",
        "r-cran-tsp": "TSP.pdf",
    },
}


def documents(split):
    """For each document's name, its one article."""
    found = {}
    for package, names in SPLITS[split].items():
        files = sorted(each for each in unpacked(package).rglob("*") if each.is_file())
        for name in names.split():
            path = next(each for each in files if each.name in (name, f"{name}.gz"))
            topics, _ = read_topics([str(path)], ReadOptions(), find_sentences)
            (found[name],) = topics.values()
    return found


def written(split):
    """The kind, title and paragraphs of each model-written document."""
    for file in sorted((Path(__file__).parent / "written" / split).iterdir()):
        for document in file.read_text(encoding="utf-8").split("=== ")[1:]:
            title, text = document.strip().split("\n", 1)
            yield file.stem, title, text.split("\n\n")


def for_testing():
    """Four each of opinions, meetings, reviews, papers, and bills or licences.

    Half of the sets of reviews have a document for each review.
    """
    found = documents("test")
    for number, (kind, title, paragraphs) in enumerate(written("test")):
        apart = kind == "reviews" and number % 2
        found[title] = [
            article(Document(title, str(n), title, text, None if apart else title))
            for n, text in enumerate(paragraphs if apart else ["\n\n".join(paragraphs)])
        ]
    return found

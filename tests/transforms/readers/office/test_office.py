"""PDF and Word."""

import io

import docx
import fpdf
import pytest
from docx.enum.style import WD_STYLE_TYPE
from reading_files import only_document, only_reason

from treepress.transforms.readers.office.pdf_layout import read_pdf

BODY = [
    "A powerful storm closed the harbour on Sunday night and cut power to most of the homes along "
    "the coast, where engineers from the power firm Northline worked until dawn. Crews rescued "
    "nine fishermen from a trawler.",
    "The council said that the pier would stay shut until it had been inspected by experts.",
]
LINES = [
    "A powerful storm closed the harbour on",
    "Sunday night and cut power to most of the",
    "homes along the coast, where engineers from",
    "the power firm Northline worked until dawn.",
    "Crews rescued nine fishermen from a",
    "trawler.",
    "",
    "The council said that the pier would stay shut",
    "until it had been inspected by experts.",
]


def typeset(*pages):
    """Each page is a list of blocks: left, top, lines, and then size, style and step if unusual."""
    pdf = fpdf.FPDF(unit="pt")
    for blocks in pages:
        pdf.add_page()
        for left, top, lines, *type_ in blocks:
            size, style, step = type_ or (10, "", 12)
            pdf.set_font("helvetica", style, size)
            for number, line in enumerate(lines):
                pdf.text(left, top + number * step, line)
    return bytes(pdf.output())


def raw_pdf(page, form="", font=""):
    """A page with this content, a form object /X and a font /F."""

    def stream(content, head=""):
        return f"<<{head}/Length {len(content)}>>stream\n{content}\nendstream"

    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        "/Resources<</XObject<</X 5 0 R>>/Font<</F 6 0 R>>>>>>",
        stream(page),
        stream(form, "/Subtype/Form/BBox[0 0 600 800]/Resources<</Font<</F 6 0 R>>>>"),
        f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica{font}>>",
    ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def shown(lines, mode=0):
    return (
        f"BT /F 10 Tf {mode} Tr 12 TL 50 700 Td " + " ".join(f"({line})'" for line in lines) + " ET"
    )


def paragraphs(tmp_path, pdf):
    return only_document(tmp_path / "a.pdf", pdf).text.split("\n\n")


@pytest.mark.parametrize("cut", [1, 2, 3, 5])
def test_a_sentence_runs_on_into_the_next_column_or_page(tmp_path, cut):
    first, second = (50, 600, LINES[:cut]), (320, 100, LINES[cut:])
    assert paragraphs(tmp_path, typeset([first, second])) == BODY
    pages = [
        [(50, 40, ["Harbour report"]), block, (290, 720, [str(number)])]
        for number, block in enumerate([first, (50, *second[1:])], 7)
    ]
    assert paragraphs(tmp_path, typeset(*pages)) == BODY


def test_a_footnote_and_a_head_on_one_page_do_not_break_a_sentence(tmp_path):
    note = "1 The figure is from the coast guard."
    pages = [(50, 600, LINES[:2]), (50, 700, [note], 8, "", 10)], [(50, 100, LINES[2:])]
    assert paragraphs(tmp_path, typeset(*pages)) == [BODY[0], note, BODY[1]]
    pages = [(50, 600, LINES[:2])], [(50, 40, ["Harbour report"]), (50, 100, LINES[2:])]
    assert paragraphs(tmp_path, typeset(*pages)) == BODY


def test_headings_are_paragraphs_of_their_own(tmp_path):
    heading = "What the council means to do about it now"
    blocks = [(50, 100, LINES[:6]), (50, 172, [heading], 10, "B", 12), (50, 184, LINES[7:])]
    assert paragraphs(tmp_path, typeset(blocks)) == [BODY[0], heading, BODY[1]]


def test_columns_that_are_drawn_a_row_at_a_time(tmp_path):
    rows = [
        (50 + 270 * side, 100 + 12 * n, [LINES[3 * side + n]]) for n in range(3) for side in (0, 1)
    ]
    assert paragraphs(tmp_path, typeset(rows)) == BODY[:1]


def test_boxes_that_are_equally_close_are_read_in_one_order(tmp_path):
    cells = ["37", "06", "25", "35", "24", "34", "03", "32", "02", "11", "01", "20"]
    pdf = typeset([(64 + 64 * int(x), 128 + 32 * int(y), [x + y], 8, "", 8) for x, y in cells])
    assert len({read_pdf(pdf).text for _ in range(60)}) == 1


def test_a_justified_line_keeps_its_words_in_order(tmp_path):
    spread = [(50 + 75 * n, 112, [word]) for n, word in enumerate(["rescued", "nine", "fishermen"])]
    blocks = [
        (50, 100, ["On Sunday night the crews of two lifeboats"]),
        *spread,
        (50, 124, ["at sea."]),
    ]
    assert paragraphs(tmp_path, typeset(blocks)) == [
        "On Sunday night the crews of two lifeboats rescued nine fishermen at sea."
    ]


def test_a_long_heading_is_not_taken_up_by_the_next(tmp_path):
    one, two = "What the storm did to the town", "What the council will do now"
    pages = [[(50, 200, [name], 14, "", 16), (50, 230, LINES)] for name in ("Storm", one, two)]
    assert paragraphs(tmp_path, typeset(*pages)) == [*BODY, one, *BODY, two, *BODY]


def test_double_spacing(tmp_path):
    assert paragraphs(tmp_path, typeset([(50, 100, LINES, 10, "", 24)])) == BODY


def test_the_text_of_a_scan_is_found_in_its_form_object(tmp_path):
    assert paragraphs(tmp_path, raw_pdf("/X Do", shown(LINES, mode=3))) == BODY
    assert (
        paragraphs(tmp_path, raw_pdf(shown(LINES) + " /X Do", "BT /F 9 Tf 50 99 Td (Knots) Tj ET"))
        == BODY
    )


def test_glyphs_with_no_letters_are_spelt_by_their_words(tmp_path):
    lines = ["The \2rm said that its \2nal of\2ce was \3ooded.", "\4 It didn\5t open."]
    assert paragraphs(tmp_path, raw_pdf(shown(lines))) == [
        "The firm said that its final office was flooded.",
        "It didn’t open.",
    ]
    assert "run OCR" in only_reason(tmp_path / "a.pdf", raw_pdf(shown(["\2\3\4\5 \5\4\3 \2\2"])))


def test_word_keeps_its_headings_and_hides_its_hidden_text(tmp_path):
    document = docx.Document()
    document.styles.add_style("Note", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.styles.add_style("Aside", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Note"]
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph = document.add_paragraph("The pier ")
    paragraph.add_run("never ").font.hidden = True
    paragraph.add_run("quite ", "Secret")
    paragraph.add_run("fell.", "Secret").font.hidden = False
    document.add_paragraph("Check this with the mayor.", "Aside")
    document.add_heading("What happens next", 2)
    document.add_paragraph("Boats will wait.")
    document.save(data := io.BytesIO())
    found = only_document(tmp_path / "a.docx", data.getvalue())
    assert found.text == "The pier fell.\n\nWhat happens next\n\nBoats will wait."

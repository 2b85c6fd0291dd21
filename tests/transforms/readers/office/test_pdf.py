"""PDF."""

import fpdf
import pytest
from reading_files import kinds, only_document, only_reason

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


def raised(before, mark, after, lift="/F 7 Tf 4 Ts"):
    return f"BT /F 10 Tf 50 700 Td ({before}) Tj {lift} ({mark}) Tj /F 10 Tf 0 Ts ({after}) Tj ET"


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (raised("It held 10", "-12", " grams."), "It held 10⁻¹² grams."),
        (raised("It held 10", "8", " grams.", "3.5 Ts"), "It held 10⁸ grams."),
        (raised("It rose to 4.5%.", "12", " Then it fell."), "It rose to 4.5%. Then it fell."),
        (raised("", "1", "40 boats were sold."), "¹40 boats were sold."),
        (raised("It gave off CO", "2", " gas.", "/F 7 Tf -2 Ts"), "It gave off CO2 gas."),
        (
            "BT /F 10 Tf 1 .04 -.04 1 50 700 Tm (It was askew by 1894.) Tj ET",
            "It was askew by 1894.",
        ),
    ],
)
def test_raised_letters_do_not_join_a_figure(tmp_path, page, text):
    assert paragraphs(tmp_path, raw_pdf(page)) == [text]


@pytest.mark.parametrize(
    ("drawing", "is_struck"),
    [
        ("80 691 m 94 691 l S", True),
        ("80 690.5 14 0.6 re 300 300 50 50 re f", True),
        ("q 1 0 0 1 80 691 cm 0 0 m 14 0 l S Q", True),
        ("80 686.5 m 94 686.5 l S", False),
        ("0 691 m 600 691 l S", False),
        ("80 686 14 11 re f", False),
    ],
)
def test_a_line_through_a_word_takes_it_out_and_no_other_does(tmp_path, drawing, is_struck):
    text = "It costs ten nine euros."
    page = shown([text]).replace("50 700", "45 700")
    expected = text.replace("ten ", "") if is_struck else text
    assert paragraphs(tmp_path, raw_pdf(f"{drawing} {page}")) == [expected]


def test_a_reviewer_s_strike_takes_a_word_out(tmp_path):
    note = b"/Annots[<</Subtype/StrikeOut/QuadPoints[85 696 99 696 85 686 99 686]>>]/MediaBox"
    pdf = raw_pdf(shown(["It costs ten nine euros."])).replace(b"/MediaBox", note)
    assert paragraphs(tmp_path, pdf) == ["It costs nine euros."]


@pytest.mark.parametrize(
    "mark", ["0.8 g BT 1 0 0 1 90 300", "BT 1 0 0 1 50 640", "BT .87 -.5 .5 .87 90 700"]
)
def test_a_watermark_is_no_part_of_the_text(tmp_path, mark):
    page = f"q {mark} Tm /F 80 Tf (DRAFT) Tj ET Q {shown(LINES)}"
    found = only_document(tmp_path / "a.pdf", raw_pdf(page))
    assert (found.title, found.text.split("\n\n")) == (None, BODY)


def test_a_huge_headline_is_no_watermark(tmp_path):
    page = f"BT /F 48 Tf 50 720 Td (Storm) Tj ET {shown(LINES)}"
    assert only_document(tmp_path / "a.pdf", raw_pdf(page)).title == "Storm"


def test_a_page_that_is_drawn_on_its_side(tmp_path):
    assert paragraphs(tmp_path, raw_pdf(f"0 1 -1 0 750 0 cm {shown(LINES)}")) == BODY


def test_the_numbers_of_a_bill_s_lines_stay_out_of_its_sentences(tmp_path):
    rows = enumerate(LINES[:6], 1)
    blocks = [
        (x, 88 + 12 * n, [text]) for n, line in rows for x, text in ((50, str(n)), (90, line))
    ]
    assert paragraphs(tmp_path, typeset(blocks)) == BODY[:1]


def test_a_pdf_says_what_its_blocks_are(tmp_path):
    rows = [("Age", "Dose", "Times"), ("Under 12", "", "2"), ("Adult", "500 mg", "4")]
    cells = [
        (50 + 90 * x, 300 + 12 * y, [cell])
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    ]
    blocks = [(50, 100, LINES[7:]), (50, 150, ["2. What to take"])]
    pdf = fpdf.FPDF(unit="pt")
    pdf.add_page()
    code = [(50, 400, ["if old:"]), (62, 412, ["stop()"])]
    for left, top, lines in [*blocks, (50, 180, ["- Rest first."]), *cells, *code]:
        pdf.set_font("courier" if top >= 400 else "helvetica", "B" * (top == 150), 10)
        for number, line in enumerate(lines):
            pdf.text(left, top + 12 * number, line)
    assert kinds(only_document(tmp_path / "a.pdf", bytes(pdf.output()))) == [
        ("paragraph", BODY[1]),
        ("heading", "What to take"),
        ("item", "Rest first."),
        ("table", "| Age | Dose | Times |\n| Under 12 |  | 2 |\n| Adult | 500 mg | 4 |"),
        ("code", "if old:\n  stop()"),
    ]


def test_a_damaged_pdf_does_not_lose_a_page_in_silence(tmp_path):
    pdf = typeset([(50, 100, LINES[:6])], [(50, 100, LINES[7:])])
    at = pdf.index(b"stream") + 40
    for damaged in (pdf[:at] + bytes(9) + pdf[at + 9 :], pdf.replace(b"\n4 0 obj", b"\n0 0 ---")):
        assert "not a readable PDF" in only_reason(tmp_path / "a.pdf", damaged)

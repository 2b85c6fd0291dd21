import io

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reading_files import kinds, only_document, only_reason


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def with_body(xml):
    document = docx.Document()
    names = nsdecls("w", "m") + ' xmlns:mc="urn:mc"'
    document.element.body[:0] = parse_xml(f"<w:body {names}>{xml}</w:body>")
    return saved(document)


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(one if '<' in one else run(one) for one in runs)}</w:p>"


def term(name, text):
    return f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>"


RAISED = '<w:vertAlign w:val="superscript"/>'
BOX = f"<w:txbxContent>{paragraph('Boats wait.')}</w:txbxContent>"
BODIES = {
    "It held 10⁻¹² g.": paragraph("It held 10", run("-1", RAISED), run("2", RAISED), " g."),
    "It held 10⁶ g.": paragraph("It held 10", run("6", '<w:position w:val="6"/>'), " g."),
    "It rose to 48.": paragraph("It rose to 48.", run("2", RAISED)),
    "It is due.": paragraph(
        "It is ", run("not ", "<w:dstrike/>"), run("due.", '<w:strike w:val="0"/>')
    ),
    "Take 5 µg.": paragraph("Take 5 ", '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "g."),
    "Take 1/(n+2) of 10^6.": paragraph(
        "Take ",
        f"<m:oMath><m:f>{term('num', 1)}{term('den', 'n+2')}</m:f></m:oMath>",
        " of ",
        f"<m:oMath><m:sSup>{term('e', 10)}{term('sup', 6)}</m:sSup></m:oMath>",
        ".",
    ),
    "It shut.\n\nBoats wait.": paragraph(
        "It shut.", f"<w:r><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></w:r>"
    ),
    "It fell.": f"<w:customXml>{paragraph('It fell.')}</w:customXml><w:sdt><w:sdtPr>"
    f"<w:showingPlcHdr/></w:sdtPr><w:sdtContent>{paragraph('Type here.')}</w:sdtContent></w:sdt>",
    "It sank.\n\nWe swam.": f"<w:tbl><w:tr><w:tc>{paragraph('It sank.')}{paragraph('We swam.')}"
    "</w:tc></w:tr></w:tbl>",
}


@pytest.mark.parametrize("text", BODIES)
def test_the_text_is_what_word_shows(tmp_path, text):
    assert only_document(tmp_path / "a.docx", with_body(BODIES[text])).text == text


def test_a_part_that_word_has_yet_to_convert_is_not_lost_in_silence(tmp_path):
    source = with_body(paragraph("It shut.") + "<w:altChunk/>")
    assert "save it again in Word" in only_reason(tmp_path / "a.docx", source)


def test_styles_say_what_the_blocks_are(tmp_path):
    document = docx.Document()
    styles = document.styles
    styles.add_style("Struck", WD_STYLE_TYPE.PARAGRAPH).font.strike = True
    styles.add_style("Listing", WD_STYLE_TYPE.PARAGRAPH).font.name = "Consolas"
    styles.add_style("Part", WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Heading 1"]
    blocks = [
        ("paragraph", "It shut.", None),
        ("heading", "It must be mended.", "Part"),
        ("item", "Call the mayor", "List Number"),
        ("quote", "We will rebuild.", "Intense Quote"),
        ("caption", "Waves break over the pier.", "Caption"),
        ("code", "if old:\n\tstop()", "Listing"),
    ]
    for _, text, style in [*blocks, ("", "It is open.", "Struck")]:
        for line in text.split("\n"):
            document.add_paragraph(line, style)
    table = document.add_table(3, 2)
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Adult"
    for row, column, text in (0, 0, "Age"), (0, 1, "Dose"), (1, 1, "5 mg"), (2, 1, "9 mg"):
        table.cell(row, column).text = text
    assert kinds(only_document(tmp_path / "a.docx", saved(document))) == [
        *(block[:2] for block in blocks),
        ("table", "| Age | Dose |\n| Adult | 5 mg |\n| Adult | 9 mg |"),
    ]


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

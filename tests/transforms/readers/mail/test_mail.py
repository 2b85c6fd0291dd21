import mailbox
from email.message import EmailMessage

import pytest
from reading_files import kinds, only_document, only_reason, read

BODY = ["The café’s roof came off on Sunday night.", "From Monday the harbour will stay shut."]
PLAIN = "\n\n".join(BODY)
HTML = "".join(f"<p>{paragraph}</p>" for paragraph in BODY)
OLD = "Is the harbour open? We have heard nothing."
OUTLOOK = (
    "From: Jo <jo@b.example>\nSent: Sunday, March 2, 2025 9:00 AM\nTo: Dana\nSubject: Pier\n\n"
)


def message(plain=PLAIN, html=None, subject="Storm – café", **settings):
    mail = EmailMessage()
    mail["From"], mail["To"] = "Dana Marsh <dana@a.example>", "jo@b.example"
    mail["Subject"], mail["Date"] = subject, "Mon, 03 Mar 2025 23:30:00 -0800"
    if plain is not None:
        mail.set_content(plain, **settings)
    if html is not None:
        (mail.set_content if plain is None else mail.add_alternative)(html, subtype="html")
    return mail


def with_attachments():
    mail = message(PLAIN, HTML)
    mail.add_attachment("These are the minutes.", filename="minutes.txt")
    mail.add_attachment(b"\x89PNG", "image", "png", filename="a.png")
    return mail


def flowed():
    mail = message(
        PLAIN.replace("on Sunday", "on \nSun \nday").replace("on \n", "on  \n"), cte="8bit"
    )
    mail.set_param("format", "flowed")
    mail.set_param("delsp", "yes")
    return mail


MESSAGES = {
    "quoted-printable": message(cte="quoted-printable"),
    "base64": message(cte="base64"),
    "windows": message(cte="8bit", charset="windows-1252"),
    "html alone": message(
        None, f"<html><head><title>Mail</title></head><body>{HTML}</body></html>"
    ),
    "a stub for plain text": message("Open this in a browser.", HTML),
    "attachments": with_attachments(),
    "flowed": flowed(),
    "a reply above": message(
        f"{PLAIN}\n\nOn Sun, Mar 2, 2025 at 9:00 AM Jo Penn <\njo@b.example> wrote:\n\n> {OLD}\n"
    ),
    "a reply between": message(f"Jo wrote:\n> {OLD}\n\n{BODY[0]}\n\n>> And?\n> Well?\n{BODY[1]}"),
    "outlook": message(f"{PLAIN}\n\n{'_' * 32}\n{OUTLOOK}{OLD}"),
    "old outlook": message(f"{PLAIN}\n\n-----Original Message-----\n{OUTLOOK}{OLD}"),
    "signature": message(f"{PLAIN}\n\n-- \nDana Marsh\nI keep the harbour."),
    "sign-off": message(
        f"{PLAIN}\n\nKind regards,\n\nDana Marsh\nHarbour Master | Port of Kelmouth Ltd.\n"
        "[cid:image001.png@01]\n\nThis email is confidential and may be privileged. Delete it."
    ),
    "phone": message(f"{PLAIN}\n\nSent from my iPhone\n\n> On 2 Mar 2025, Jo wrote:\n> {OLD}"),
    "links": message(PLAIN.replace("harbour", "harbour<https://a.example/harbour>")),
    "gmail html": message(
        None,
        f'{HTML}<div class="gmail_signature">Dana keeps the harbour.</div><div class="gmail_quote">'
        f"<div>On Sunday Jo wrote:</div><blockquote>{OLD}</blockquote></div>",
    ),
    "thunderbird html": message(
        None,
        f'<div>On 3/2/25 9:00, Jo wrote:</div><blockquote type="cite">{OLD}</blockquote>{HTML}',
    ),
    "outlook html": message(None, f"{HTML}<hr><div>{OUTLOOK.replace(chr(10), '<br>')}</div>{OLD}"),
    "newsletter": message(
        None,
        '<div style="display: none">Read all about it.</div><table role="presentation"><tr><td>'
        f"{HTML}<tr><td>You are receiving this email because you asked for it.</table>",
    ),
    "bare dashes": message(f"{PLAIN}\n\n--\nDana Marsh\nI keep the harbour."),
    "dashes in html": message(None, f"{HTML}<p>-- <br>Harbour Office<br>Kelmouth<br>0100 555 0100"),
    "no marks": message(f"{PLAIN}\n\nOn 2 Mar 2025, at 09:00, Jo Penn wrote:\n\n{OLD}"),
    "headers in another order": message(
        f"{PLAIN}\n\nSubject: Pier\nDate: 2 March 2025\n*From:* jo@b.example\n\n{OLD}"
    ),
    "headers in german": message(f"{PLAIN}\n\nVon: Jo\nGesendet: Sonntag\nBetreff: Pier\n\n{OLD}"),
    "a reply in french": message(f"{PLAIN}\n\nLe 2 mars 2025 à 09:00, Jo a écrit :\n> {OLD}"),
    "saved from an mbox": message(PLAIN.replace("From", ">From")),
    "signed": message(
        f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{PLAIN}\n"
        "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEB\n-----END PGP SIGNATURE-----"
    ),
    "a notice above the text": message(
        f"{BODY[0]}\n\nThis email is confidential.\n\n{BODY[1]}\n\nTell the sender of any error."
    ),
    "forwarded": message(
        f"{BODY[0]}\n\n---------- Forwarded message ---------\n{OUTLOOK}{BODY[1]}"
    ),
}


@pytest.mark.parametrize("kind", MESSAGES)
def test_a_message_gives_what_its_sender_wrote(tmp_path, kind):
    found = only_document(tmp_path / "a.eml", bytes(MESSAGES[kind]))
    assert (found.doc_id, found.title, str(found.date)) == ("a.eml", "Storm – café", "2025-03-03")
    assert found.text == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        "Hi Jo,\n\nThanks!\n\nThe harbour is shut.",
        "It is shut.\n\nIn her letter of 2 March the mayor wrote:\n\nWe will rebuild it.",
        "It is shut.\n\nOn 2 March 2025 at 10:30 the mayor wrote:\n\nWe will rebuild it.",
        "It is shut.\n\n--\n\nFire Alarm\n\nThe bell is out of order.",
        "It is shut.\n\n--\n\nBoats must wait.",
        "The tests are back.\n\n>40 mg of lead was found.",
        "Here is the trip.\n\nFrom: Kelmouth\n\nTo: Sarn\n\nDate: Friday\n\nBring a coat.",
    ],
)
def test_prose_is_not_taken_for_a_signature_or_a_quotation(tmp_path, text):
    assert only_document(tmp_path / "a.eml", bytes(message(text))).text == text


@pytest.mark.parametrize("spelling", [b"base64 ", b"\n\tBase64", b'"base64";', b"base64 (sic)"])
def test_a_transfer_encoding_is_undone_however_it_is_spelt(tmp_path, spelling):
    source = bytes(MESSAGES["base64"]).replace(b"base64", spelling)
    assert only_document(tmp_path / "a.eml", source).text == PLAIN


def test_spaces_at_the_ends_of_lines_do_not_spoil_quoted_printable(tmp_path):
    text = " ".join(BODY)
    head, gap, body = bytes(message(text, cte="quoted-printable")).partition(b"\n\n")
    assert only_document(tmp_path / "a.eml", head + gap + body.replace(b"\n", b" \n")).text == text


def test_a_message_that_cannot_be_decoded_is_refused(tmp_path):
    source = bytes(MESSAGES["base64"])
    for damaged in (
        source.replace(b"Content-Ty", b"no header\nContent-Ty"),
        source.rstrip().rpartition(b"\n")[0] + b"\nA",
    ):
        assert "damaged" in only_reason(tmp_path / "a.eml", damaged)


def test_mail_says_what_its_blocks_are(tmp_path):
    code = "```\n>>> stop()\n--\n\tdone\n```"
    mail = message(f"Run this:\n\n{code}\n\n- Then wait.\n\nIt may be slow. Jo wrote:\n> {OLD}")
    assert kinds(only_document(tmp_path / "a.eml", bytes(mail))) == [
        ("paragraph", "Run this:"),
        ("code", code),
        ("item", "Then wait."),
        ("paragraph", "It may be slow."),
    ]
    html = "<h2>It must stop.</h2><pre><code>&gt; a\n\n b</code></pre><blockquote>No.</blockquote>"
    assert kinds(only_document(tmp_path / "a.eml", bytes(message(None, html)))) == [
        ("heading", "It must stop."),
        ("code", "> a\n\n b"),
        ("quote", "No."),
    ]


def test_a_quotation_that_a_sentence_leads_into_is_kept_unless_it_is_answered(tmp_path):
    text = "In her report the surveyor wrote:\n> The wall is unsafe.\n\nI agree."
    assert "The wall is unsafe." in only_document(tmp_path / "a.eml", bytes(message(text))).text
    reply = message(text, subject="Re: Wall")
    assert only_document(tmp_path / "a.eml", bytes(reply)).text == "I agree."


def test_paragraphs_of_prose_are_no_signature_under_any_dashes(tmp_path):
    found = only_document(tmp_path / "a.eml", bytes(message(f"It shut.\n\n-- \n{PLAIN}")))
    assert found.text.endswith(PLAIN)


def test_what_is_forwarded_from_outlook_is_kept(tmp_path):
    mail = message(f"{OUTLOOK}{PLAIN}\n\n{OUTLOOK}{OLD}", subject="FW: Pier")
    assert only_document(tmp_path / "a.eml", bytes(mail)).text == PLAIN


def test_a_label_of_latin_1_covers_the_quotes_of_windows(tmp_path):
    source = bytes(MESSAGES["windows"]).replace(b"windows-1252", b"iso-8859-1")
    assert only_document(tmp_path / "1741.M1.host", source).text == PLAIN


@pytest.mark.parametrize("name", ["a.mbox", "Inbox", "2025-March.txt"])
def test_a_mailbox_gives_a_document_for_each_message(tmp_path, name):
    box = mailbox.mbox(tmp_path / name)
    named = message(cte="8bit")
    named["Message-ID"] = "<1@a.example>"
    for mail in (named, message(f"> {OLD}"), MESSAGES["windows"]):
        box.add(mail)
    box.close()
    documents, (reject,) = read(tmp_path / name)
    assert [(d.doc_id, d.text) for d in documents] == [("1@a.example", PLAIN), (f"{name}#3", PLAIN)]
    assert (reject.doc_id, reject.reason) == (
        f"{name}#2",
        "the document is empty: it holds no prose",
    )


def test_prose_is_not_taken_for_mail(tmp_path):
    memo = "From: The harbour master\nTo: All crews\n\nThe harbour is shut."
    assert "All crews" in only_document(tmp_path / "a.txt", memo).text
    assert "no mail headers" in only_reason(tmp_path / "a.eml", PLAIN)

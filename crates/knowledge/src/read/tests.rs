//! Each format as programs really write it, and the files that must be refused.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zip::write::SimpleFileOptions;

use super::*;

const LEAVE: &str = "Chaque salarié a droit à vingt-cinq jours de congés payés.";
const PARKING: &str = "Le parking coûte 12 € par mois, et l’accueil en prête les clés.";

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/../../tests/files/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// The blocks, with a `#` for each level of a heading.
fn blocks(format: Format, content: impl AsRef<[u8]>) -> Vec<String> {
    let blocks = read(format, content.as_ref()).unwrap().blocks.into_iter();
    blocks
        .map(|block| "#".repeat(block.level.unwrap_or(0).into()) + &block.text)
        .collect()
}

fn docx(body: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file(
            "word/document.xml",
            SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
    write!(
        archive,
        r#"<document xmlns="urn:w"><body>{body}</body></document>"#
    )
    .unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn structured_formats_give_the_same_outline() {
    let expected = [
        "#Guide du salarié",
        "##Congés",
        LEAVE,
        "##Parking",
        PARKING,
        "Vélo | gratuit",
    ];
    let markdown = format!(
        "Guide du salarié\n===\n##\u{a0}Congés\n**{LEAVE}**\n## Parking\n{PARKING}\n\nVélo|gratuit\n-|-\n"
    );
    let html = format!(
        "<html><head><style>p {{}}</style><script>track()</script></head><nav>Menu</nav><h1>Guide du salari&eacute;</h1>
         <h2>Congés</h2><p>{LEAVE}<h2>Parking</h2><div>{PARKING}</div><table><tr><td>Vélo<td>gratuit</table>"
    );
    assert_eq!(blocks(Format::Markdown, markdown), expected);
    assert_eq!(blocks(Format::Html, html), expected);
    assert_eq!(blocks(Format::Docx, file("guide.docx")), expected);
}

#[test]
fn a_pdf_is_read_across_pages_even_if_it_forbids_printing() {
    for name in ["guide.pdf", "no-printing.pdf"] {
        assert_eq!(
            blocks(Format::Pdf, file(name)),
            ["Guide du salarié", LEAVE, PARKING],
            "{name}"
        );
    }
}

#[test]
fn a_pdfs_next_line_operators_are_read_and_its_colours_ignored() {
    assert_eq!(
        blocks(Format::Pdf, file("line-operators.pdf")),
        ["One (1), two, three."]
    );
}

#[test]
fn text_as_windows_saves_it_reads_like_a_clean_file() {
    let text = format!("{LEAVE}\r\n\r\n{PARKING} \r\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<_>>()
    };
    for content in [
        format!("\u{feff}{text}").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text.replace('\n', "")
            .replace('é', "e\u{301}")
            .replace("12 ", "12\u{a0}")
            .replace("park", "park\u{ad}")
            .into_bytes(),
    ] {
        assert_eq!(blocks(Format::Text, &content), [LEAVE, PARKING]);
        assert_eq!(blocks(Format::Markdown, &content), [LEAVE, PARKING]);
    }
}

#[test]
fn html_as_word_saves_it_reads_like_a_clean_page() {
    let page = "<html xmlns:o=\"urn:schemas-microsoft-com:office:office\">\r\n<head>\r\n\
        <meta http-equiv=Content-Type content=\"text/html; charset=windows-1252\"><title>Congés</title>\r\n\
        <!--[if gte mso 9]><xml><o:Author>RH</o:Author></xml><![endif]--><style><!-- p.MsoNormal {margin:0} --></style>\r\n\
        </head><body lang=FR><p class=MsoNormal>Le parking co<b>û</b>te\r\n12&nbsp;€ par mois, et <span\r\n\
        class=SpellE>l’accueil</span> en prête les clés.<o:p></o:p></p>\r\n<p class=MsoNormal><o:p>&nbsp;</o:p></p></body></html>";
    let content = encoding_rs::WINDOWS_1252.encode(page).0;
    assert_eq!(blocks(Format::Html, &content), [PARKING]);
    assert_eq!(
        read(Format::Html, &content).unwrap().title.as_deref(),
        Some("Congés")
    );
}

#[test]
fn a_pages_text_is_not_taken_for_markup() {
    let page = "<p># 2 * 3 * 4 &lt;b&gt; a_b_c</p><table><tr><td><p>1. One</p></td><td><p>Two</p></td></tr></table>";
    assert_eq!(
        blocks(Format::Html, page),
        ["# 2 * 3 * 4 <b> a_b_c", "1. One | Two"]
    );
}

#[test]
fn tracked_changes_count_as_accepted() {
    let body = "<p><r><t>Open at </t></r><del><r><delText>8</delText></r></del><ins><r><t>9</t></r></ins></p>";
    assert_eq!(blocks(Format::Docx, docx(body)), ["Open at 9"]);
}

#[test]
fn struck_hidden_and_raised_text_make_no_wrong_fact() {
    let expected = ["Prix : 12 €", "10³ m, 10⁻² g, 2^(n+1), le 1er"];
    let inline = "10<sup>3</sup> m, 10<sup>-2</sup> g, 2<sup>n+1</sup>, le 1<sup>er</sup>";
    let html = format!(
        "<p>Prix : <del>10 €</del> <span style='text-decoration: line-through'>11 €</span> <span>12 €</span>
         <p hidden>Code 4512<ul><li style='DISPLAY: none'>Brouillon</ul><x-y hidden>a</x-y><p><x-y>{inline}</x-y>"
    );
    let markdown = format!("Prix : ~~10 €~~ <s>11 €</s> 12 €\n\n<p hidden>Code</p>\n\n{inline}");
    let run = |look: &str, text: &str| format!("<r><rPr>{look}</rPr><t>{text}</t></r>");
    let up =
        |before: &str, text: &str| run("", before) + &run("<vertAlign val='superscript'/>", text);
    let price = run("", "Prix : ")
        + &run("<strike/>", "10 €")
        + &run("<vanish/>", "Code")
        + &run("<strike val='0'/>", "12 €");
    let powers = up("10", "3") + &up(" m, 10", "-2") + &up(" g, 2", "n+1") + &up(", le 1", "er");
    let row = "<tbl><tr><trPr><del/></trPr><tc><p><r><t>Gone</t></r></p></tc></tr></tbl>";
    assert_eq!(blocks(Format::Html, html), expected);
    assert_eq!(blocks(Format::Markdown, markdown), expected);
    assert_eq!(
        blocks(
            Format::Docx,
            docx(&format!("<p>{price}</p>{row}<p>{powers}</p>"))
        ),
        expected
    );
    assert_eq!(
        blocks(Format::Markdown, "De ~5~ à ~10 min"),
        ["De ~5~ à ~10 min"]
    );
}

#[test]
fn front_matter_gives_the_title_and_no_text() {
    let source = "---\ntitle: \"Tarifs\"\ndraft: true\n---\nUn.\n\n---\nDeux\n---\n";
    assert_eq!(blocks(Format::Markdown, source), ["Un.", "##Deux"]);
    let outline = read(Format::Markdown, source.as_bytes()).unwrap();
    assert_eq!(outline.title.as_deref(), Some("Tarifs"));
}

#[test]
fn each_row_of_a_sheet_keeps_its_column_names() {
    let rows = [
        "service: Copie | prix: 0,15 €",
        "service: Carte, perdue | prix: 3,50 €",
    ];
    let french = "service;prix\r\nCopie;0,15 €\r\n;\r\nCarte, perdue;3,50 €\r\n";
    for sheet in [
        french.into(),
        encoding_rs::WINDOWS_1252.encode(french).0.into_owned(),
        format!("sep=;\n{french}service;prix").into_bytes(),
        french.replace(';', "\t").into_bytes(),
        "service,prix,\nCopie,\"0,15 €\",\n\"Carte,\nperdue\",\"3,50 €\",".into(),
    ] {
        assert_eq!(blocks(Format::Csv, sheet), rows);
    }
    for title in ["Tarifs, 2030\n\n", "Tarifs, 2030;\n;\n"] {
        assert_eq!(
            blocks(Format::Csv, format!("{title}{french}")),
            ["Tarifs, 2030", rows[0], rows[1]]
        );
    }
    assert_eq!(
        blocks(Format::Csv, "Copie;0,15\nCarte;3"),
        ["Copie | 0,15", "Carte | 3"]
    );
    assert_eq!(blocks(Format::Csv, ";2030\nCarte;3"), ["Carte | 2030: 3"]);
    assert_eq!(
        blocks(Format::Csv, "Lyon\nParis, 12e\nNice"),
        ["Lyon", "Paris, 12e", "Nice"]
    );
    for (sheet, cause) in [
        ("a,b\nc,1\n\nd,0,15\n", "line 4 has more cells"),
        ("a,b\nc,\"1\nd,2\n", "line 2 opens a quote"),
    ] {
        let message = read(Format::Csv, sheet.as_bytes()).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let half = |name| file(name)[..file(name).len() / 2].to_vec();
    for (row, (format, content, cause)) in [
        (Format::Pdf, Vec::new(), Cause::Empty),
        (
            Format::Html,
            b"<p> </p><script>x</script>".to_vec(),
            Cause::Empty,
        ),
        (Format::Docx, docx("<p/>"), Cause::Empty),
        (Format::Pdf, file("scanned.pdf"), Cause::Scanned),
        (Format::Pdf, file("encrypted.pdf"), Cause::Encrypted),
        (
            Format::Docx,
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec(),
            Cause::Encrypted,
        ),
        (Format::Pdf, half("guide.pdf"), Cause::Corrupt),
        (Format::Docx, half("guide.docx"), Cause::Corrupt),
        (Format::Pdf, LEAVE.into(), Cause::Corrupt),
        (Format::Text, file("guide.docx"), Cause::Corrupt),
        (Format::Text, file("guide.pdf"), Cause::Corrupt),
        (
            Format::Text,
            b"{\\rtf1\\ansi Hello}".to_vec(),
            Cause::Corrupt,
        ),
        (Format::Html, "<div>".repeat(300).into(), Cause::TooComplex),
        (
            Format::Text,
            vec![b'a'; MAX_TEXT_BYTES + 1],
            Cause::Oversized,
        ),
        (
            Format::Docx,
            docx(&" ".repeat(65 << 20)),
            Cause::UnpacksTooMuch,
        ),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(
            read(format, &content).err().map(|failure| failure.cause),
            Some(cause),
            "row {row}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn any_markup_gives_text_that_can_be_stored(source in "(<p>|</p>|<sup>|</sup>|~~|;|\"|<td>|<table>|<pre>|<!--|<title>|&#0;|```|# |\\||- |\n|\r|\\PC){0,60}") {
        for format in [Format::Text, Format::Markdown, Format::Html, Format::Csv] {
            for block in read(format, source.as_bytes()).unwrap_or_default().blocks {
                prop_assert!(!block.text.trim().is_empty() && !block.text.contains(['\0', '\r']));
            }
        }
    }
}

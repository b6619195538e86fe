use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use turnout_router::canonical;

use super::*;

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Case>, String> {
    let theme = r#"tools = [{ name = "meteo", description = "d", complexity = "simple", kind = "reply", reply = "r" }]"#;
    read_cases(bytes.as_ref(), &toml::from_str(theme).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn every_way_of_saving_gives_the_same_cases() {
    let saved = [
        "{\"text\": \"il pleut, là ?\", \"label\": \"meteo\"}\n\n{\"text\": \"une blague\", \"label\": null}",
        "\u{feff}{\"text\": \"il pleut, là ?\", \"label\": \"meteo\", \"id\": 1}\r\n{\"text\": \"une blague\", \"label\": \"\"}\r\n",
        "text,label\n\"il pleut, là ?\",meteo\nune blague,\n",
        "\u{feff}Texte;Outil\r\nil pleut, là ?;Meteo\r\n;\r\n\r\nune blague;NULL\r\n",
        "sep=;\nCas du \"lundi, v2;;\n;;\nid;Étiquette ; Requête\n1;meteo; il pleut, là ? \n2;;une blague;;",
        "il pleut, là ?|meteo\nune blague|",
        "text\tlabel\ril pleut, là ?\tmeteo\rtext\tlabel\rune blague\t\r",
    ];
    let utf16 = "\u{feff}text\tlabel\nil pleut, là ?\tmeteo\nune blague\t".encode_utf16();
    let utf16 = utf16.flat_map(u16::to_le_bytes).collect();
    let excel = b"Requ\xeate;\xc9tiquette\r\nil pleut, l\xe0\xa0?;meteo\r\nune blague;\r\n";
    for file in saved
        .map(Vec::from)
        .into_iter()
        .chain([utf16, excel.into()])
    {
        let cases = read(&file).unwrap();
        let found: Vec<_> = cases
            .iter()
            .map(|case| (&*case.text, case.label.as_deref()))
            .collect();
        assert_eq!(
            found,
            [("il pleut, là ?", Some("meteo")), ("une blague", None)]
        );
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    let files: [(&[u8], &str); 12] = [
        (
            b"[\n  {\"text\": \"a\"}]",
            "line 1: write one JSON object a line",
        ),
        (b" \n", "no rows were recognised"),
        (b"text,label\n,\n", "no rows were recognised"),
        (b"il pleut\n", "no rows were recognised"),
        (
            b"Title\n\ntext;label\n\n\"a\nb\";meteo\n\nc;metoe\n",
            "line 8: the theme has no tool “metoe”; did you mean `meteo`?",
        ),
        (
            b"text,label\r\n\r\noui, il pleut,meteo\r\n",
            "line 3: this row has too many cells",
        ),
        (
            b"text,label\na,meteo\nb\n",
            "line 3: this row has no cell for its label",
        ),
        (b"text,label\n,meteo\n", "line 2: this row has no text"),
        (
            b"label,text\nmeteo,\"a\nmeteo,b\n",
            "line 2: a quote opens here",
        ),
        (
            b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0",
            "The file is corrupt, or is not text: it holds binary data",
        ),
        (
            b"{\"text\": \"a\", \"label\": null}\n\n{\"text\": \"b\"\n",
            "line 3: EOF while parsing",
        ),
        (
            b"{\"text\": \"a\", \"tool\": \"meteo\"}",
            "line 1: missing field `label`",
        ),
    ];
    for (file, expected) in files {
        let error = read(file).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn quoted_texts_come_back_whole(texts in prop::collection::vec("[aé][a,;\"\n é]{0,12}b", 1..6)) {
        let rows = texts.iter().map(|text| format!("\"{}\";meteo\n", text.replace('"', "\"\"")));
        let cases = read(format!("text;label\n{}", rows.collect::<String>())).unwrap();
        prop_assert_eq!(cases.into_iter().map(|case| case.text).collect::<Vec<_>>(), texts.iter().map(|text| canonical(text)).collect::<Vec<_>>());
    }

    #[test]
    fn any_body_gives_cases_or_one_of_its_lines(body in "[aé,\"\n\u{feff} ]{0,40}") {
        if let Err(error) = read(format!("text,label\n{body}")) {
            let lines = body.split('\n').count() + 1;
            let is_placed = (2..=lines).any(|line| error.starts_with(&format!("line {line}: ")));
            prop_assert!(is_placed || error.starts_with("no rows"), "{error}");
        }
    }
}

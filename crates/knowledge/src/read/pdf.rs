//! PDF: the text layer, paragraph by paragraph.

use pdf_extract::{Document, Object, PlainTextOutput};

use super::{Failure, Outline, plain};

pub(super) fn read(content: &[u8]) -> Result<Outline, Failure> {
    // Loading decrypts a file that opens with no password, such as one that only forbids printing.
    let document = Document::load_mem(content).map_err(|error| match error {
        pdf_extract::Error::Decryption(_)
        | pdf_extract::Error::InvalidPassword
        | pdf_extract::Error::UnsupportedSecurityHandler(_) => Failure::encrypted(),
        error => Failure::corrupt("a PDF", error),
    })?;
    if document.is_encrypted() {
        return Err(Failure::encrypted());
    }
    let pages = document.get_pages();
    if pages.is_empty() {
        return Err(Failure::corrupt("a PDF", "no page was found"));
    }
    let mut outline = Outline::default();
    for page in pages.into_keys() {
        let mut text = String::new();
        pdf_extract::output_doc_page(&document, &mut PlainTextOutput::new(&mut text), page)
            .map_err(|error| Failure::corrupt("a PDF", format_args!("page {page}: {error}")))?;
        for paragraph in plain::paragraphs(&text) {
            outline.push_flowing(None, &paragraph.replace("-\n", "-"));
        }
    }
    // Scanners stamp page numbers, which do not make a text.
    let has_words = outline
        .blocks
        .iter()
        .any(|block| block.text.contains(char::is_alphabetic));
    if !has_words && document.objects.values().any(is_image) {
        return Err(Failure::scanned());
    }
    Ok(outline)
}

fn is_image(object: &Object) -> bool {
    let subtype = object
        .as_stream()
        .and_then(|stream| stream.dict.get(b"Subtype")?.as_name());
    subtype.is_ok_and(|name| name == b"Image")
}

//! PDF: the text layer, paragraph by paragraph.

use pdf_extract::content::{Content, Operation};
use pdf_extract::{Dictionary, Document, Object, PlainTextOutput, Stream};

use super::{Failure, Outline, plain};

pub(super) fn read(content: &[u8]) -> Result<Outline, Failure> {
    // Loading decrypts a file that opens with no password, such as one that only forbids printing.
    let mut document = Document::load_mem(content).map_err(|error| match error {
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
    keep_only_text(&mut document).map_err(|error| Failure::corrupt("a PDF", error))?;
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
    if !has_words && document.objects.values().any(|object| is(object, b"Image")) {
        return Err(Failure::scanned());
    }
    Ok(outline)
}

/// The extractor reads an image's bytes as instructions, and panics on some colour spaces.
fn keep_only_text(document: &mut Document) -> Result<(), pdf_extract::Error> {
    for page in document.get_pages().into_values() {
        let content = text_operations(&document.get_page_content(page)?)?;
        let stream = document.add_object(Stream::new(Dictionary::new(), content));
        document.get_dictionary_mut(page)?.set("Contents", stream);
    }
    for object in document.objects.values_mut() {
        let content = if is(object, b"Image") {
            Vec::new()
        } else if is(object, b"Form") {
            text_operations(&object.as_stream()?.get_plain_content()?)?
        } else {
            continue;
        };
        object.as_stream_mut()?.set_plain_content(content);
    }
    Ok(())
}

fn text_operations(content: &[u8]) -> Result<Vec<u8>, pdf_extract::Error> {
    let mut operations = Vec::new();
    for mut operation in Content::decode(content)?.operations {
        match operation.operator.as_str() {
            // "Show on the next line", whose text the extractor would drop in silence.
            "'" | "\"" => {
                let Some(text) = operation.operands.pop() else {
                    continue;
                };
                let spacing = ["Tw", "Tc"].into_iter().zip(operation.operands);
                operations.extend(spacing.map(|(name, value)| Operation::new(name, vec![value])));
                operations.push(Operation::new("T*", Vec::new()));
                operations.push(Operation::new("Tj", vec![text]));
            }
            "BT" | "ET" | "q" | "Q" | "cm" | "Do" => operations.push(operation),
            name if name.starts_with('T') => operations.push(operation),
            _ => {}
        }
    }
    Content { operations }.encode()
}

fn is(object: &Object, subtype: &[u8]) -> bool {
    let name = object
        .as_stream()
        .and_then(|stream| stream.dict.get(b"Subtype")?.as_name());
    name.is_ok_and(|name| name == subtype)
}

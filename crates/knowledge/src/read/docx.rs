//! DOCX: the body with its tables and text boxes, then the notes. Tracked changes count as
//! accepted, and hidden or struck text is left out.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{Cursor, Read};

use roxmltree::{Document, Node};
use zip::ZipArchive;
use zip::result::ZipError;

use super::{Cause, Failure, Outline, raised::raised};

const MAX_PART_BYTES: u64 = 64 << 20;
/// Opens the container that Office uses for encrypted files and for the old `.doc` format.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;
/// The heading level of each style that has one.
type Levels = HashMap<String, u8>;

pub(super) fn read(content: &[u8]) -> Result<Outline, Failure> {
    if content.starts_with(COMPOUND_FILE) {
        return Err(Failure::new(
            Cause::Encrypted,
            "The file is encrypted, or in the old .doc format. Save it as .docx with no password.",
        ));
    }
    let mut archive = ZipArchive::new(Cursor::new(content)).map_err(corrupt)?;
    let levels = match part(&mut archive, "word/styles.xml")? {
        Some(xml) => heading_levels(&Document::parse(&xml).map_err(corrupt)?),
        None => Levels::new(),
    };
    let main = main_part_name(&mut archive)?;
    let body = part(&mut archive, &main)?.ok_or_else(|| corrupt("it has no body"))?;
    let notes = [
        part(&mut archive, "word/footnotes.xml")?,
        part(&mut archive, "word/endnotes.xml")?,
    ];
    let mut outline = Outline::default();
    for xml in [body].into_iter().chain(notes.into_iter().flatten()) {
        let document = Document::parse(&xml).map_err(corrupt)?;
        add_blocks(document.root_element(), &levels, &mut outline);
    }
    if outline.blocks.is_empty()
        && archive
            .file_names()
            .flatten()
            .any(|name| name.starts_with("word/media/"))
    {
        return Err(Failure::scanned());
    }
    Ok(outline)
}

fn corrupt(reason: impl Display) -> Failure {
    Failure::corrupt("a DOCX", reason)
}

fn part(archive: &mut Archive, name: &str) -> Result<Option<String>, Failure> {
    let file = match archive.by_name(name) {
        Ok(file) => file,
        Err(ZipError::FileNotFound) => return Ok(None),
        Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
            return Err(Failure::encrypted());
        }
        Err(error) => return Err(corrupt(error)),
    };
    // The size that the archive declares may be a lie.
    let mut xml = Vec::new();
    let size = file
        .take(MAX_PART_BYTES + 1)
        .read_to_end(&mut xml)
        .map_err(corrupt)?;
    if size as u64 > MAX_PART_BYTES {
        let message = format!(
            "The file is too large once unpacked: it unpacks to more than {} MiB.",
            MAX_PART_BYTES >> 20
        );
        return Err(Failure::new(Cause::UnpacksTooMuch, message));
    }
    Ok(Some(encoding_rs::UTF_8.decode(&xml).0.into_owned()))
}

/// Word for the web does not call it `document.xml`.
fn main_part_name(archive: &mut Archive) -> Result<String, Failure> {
    let xml = part(archive, "_rels/.rels")?.unwrap_or_else(|| "<none/>".to_owned());
    let relationships = Document::parse(&xml).map_err(corrupt)?;
    let main = relationships.descendants().find(|node| {
        node.attribute("Type")
            .is_some_and(|kind| kind.ends_with("/officeDocument"))
    });
    let target = main.and_then(|node| node.attribute("Target"));
    Ok(target
        .unwrap_or("word/document.xml")
        .trim_start_matches('/')
        .to_owned())
}

/// A style's id is translated ("Titre1"), but its name is not.
fn heading_levels(styles: &Document) -> Levels {
    let level = |style: Node| {
        let name = value(style, "name")?.to_ascii_lowercase();
        let by_name = name
            .strip_prefix("heading ")
            .and_then(|number| number.parse().ok());
        Some((
            attribute(style, "styleId")?.to_owned(),
            by_name.or_else(|| outline_level(style))?,
        ))
    };
    styles.root_element().children().filter_map(level).collect()
}

/// Levels run from 0, and 9 means body text.
fn outline_level(owner: Node) -> Option<u8> {
    let level: u8 = value(child(owner, "pPr")?, "outlineLvl")?.parse().ok()?;
    (level < 9).then(|| level + 1)
}

fn add_blocks(parent: Node, levels: &Levels, outline: &mut Outline) {
    for node in parent.children() {
        match node.tag_name().name() {
            "p" => {
                let properties = child(node, "pPr");
                let style = properties.and_then(|properties| value(properties, "pStyle"));
                let level = outline_level(node).or_else(|| levels.get(style?).copied());
                let text = text_of(node);
                let listed = properties
                    .and_then(|properties| child(properties, "numPr"))
                    .is_some();
                let bullet = if listed && level.is_none() && !text.trim().is_empty() {
                    "- "
                } else {
                    ""
                };
                outline.push_flowing(level, &format!("{bullet}{text}"));
            }
            "tr" if child(node, "trPr").is_some_and(|row| child(row, "del").is_some()) => {}
            "tr" => {
                let cells: Vec<String> = node.children().filter(is_cell).map(text_of).collect();
                outline.push_flowing(None, cells.join(" | ").trim_matches([' ', '|']));
            }
            _ => add_blocks(node, levels, outline),
        }
    }
}

fn is_cell(node: &Node) -> bool {
    matches!(node.tag_name().name(), "tc" | "sdt")
}

fn text_of(node: Node) -> String {
    let inside = || node.children().map(text_of).collect::<String>();
    match node.tag_name().name() {
        "t" => node.text().unwrap_or_default().to_owned(),
        "tab" | "br" | "cr" => " ".to_owned(),
        "noBreakHyphen" => "-".to_owned(),
        "p" => format!(" {} ", inside()),
        "r" => match child(node, "rPr") {
            Some(look) if is_withdrawn(look) => String::new(),
            Some(look) if value(look, "vertAlign") == Some("superscript") => raised(&inside()),
            _ => inside(),
        },
        // A text box is written twice, the second time for older programs.
        "Fallback" | "moveFrom" | "del" | "pPr" => String::new(),
        _ => inside(),
    }
}

/// Whether a run with these properties is hidden or struck out.
fn is_withdrawn(look: Node) -> bool {
    ["vanish", "strike", "dstrike"]
        .into_iter()
        .filter_map(|name| child(look, name))
        .any(|switch| !matches!(attribute(switch, "val"), Some("0" | "false" | "off")))
}

// Names are compared without their namespace, which differs in Strict Open XML.
fn child<'a, 'input>(node: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    node.children()
        .find(|child| child.tag_name().name() == name)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes()
        .find(|attribute| attribute.name() == name)
        .map(|attribute| attribute.value())
}

fn value<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    attribute(child(node, name)?, "val")
}

//! Plain text, and the decoding that other files of text share with it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{Failure, Outline};

/// Decodes UTF-8, UTF-16 with its mark, or a legacy code page, and makes spaces and line ends uniform.
pub fn decode(content: &[u8]) -> Result<String, Failure> {
    // These have so little binary data that they would pass for text.
    if content.starts_with(b"%PDF-") || content.starts_with(b"{\\rtf") {
        return Err(Failure::corrupt("text", "it is a PDF or an RTF file"));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(content, true);
    // The hint makes Western European the choice when a short text leaves a doubt.
    let (text, ..) = detector
        .guess(Some(b"fr"), Utf8Detection::Allow)
        .decode(content);
    let controls = text.bytes().filter(|byte| *byte < b'\t').count();
    if controls > 2 + text.len() / 100 {
        return Err(Failure::corrupt(
            "text",
            "it holds binary data, or UTF-16 with no byte order mark",
        ));
    }
    Ok(text
        .replace('\u{a0}', " ")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{b}', '\u{c}', '\u{2028}', '\u{2029}'], "\n"))
}

/// Paragraphs end at blank lines. One that opens with `# Title` starts a section.
pub(crate) fn read(text: &str) -> Outline {
    let mut outline = Outline::default();
    for paragraph in paragraphs(text) {
        let (first, rest) = paragraph.split_once('\n').unwrap_or((&paragraph, ""));
        match heading(first) {
            Some((level, title)) => {
                outline.push_flowing(Some(level), title);
                outline.push(None, rest);
            }
            None => outline.push(None, &paragraph),
        }
    }
    outline
}

pub(super) fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let runs = lines.split(|line| line.trim().is_empty());
    runs.filter(|run| !run.is_empty())
        .map(|run| run.join("\n"))
        .collect()
}

fn heading(line: &str) -> Option<(u8, &str)> {
    let (marks, title) = line.split_once(' ')?;
    let level = u8::try_from(marks.len())
        .ok()
        .filter(|level| (1..=6).contains(level))?;
    marks
        .bytes()
        .all(|mark| mark == b'#')
        .then_some((level, title))
}

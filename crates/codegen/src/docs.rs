//! Turns a description into Markdown that shows the same text, and is never a doctest, link or HTML.

use std::borrow::Cow;

use crds_schema::{is_unprintable, printable};

/// Paragraphs, bullet lists and inline code keep their form. Fenced and indented runs become `text` blocks.
pub(crate) fn markdown(description: &str) -> String {
    let description = printable_lines(description);
    let lines: Vec<&str> = description.trim().lines().collect();
    let mut output = String::with_capacity(description.len());
    let mut rest = &lines[..];
    let mut after_blank = true;
    while let [line, later @ ..] = rest {
        let text = line.trim();
        rest = if let Some(fence) = opening_fence(text) {
            let length = later.iter().position(|line| line.trim_start().starts_with(fence)).unwrap_or(later.len());
            text_block(&later[..length], &mut output);
            // Whatever follows the closing fence on its line is prose.
            if let Some(closing) = later.get(length) {
                prose_line(closing.trim().trim_start_matches(['`', '~']).trim(), &mut output);
            }
            later.get(length + 1..).unwrap_or_default()
        } else if after_blank && is_indented(line) && !text.is_empty() && bullet(text).is_none() {
            let length = rest.iter().take_while(|line| is_indented(line) || line.trim().is_empty()).count();
            text_block(&rest[..length], &mut output);
            &rest[length..]
        } else {
            prose_line(text, &mut output);
            later
        };
        after_blank = text.is_empty();
    }
    output.truncate(output.trim_end().len());
    output
}

/// Text for the middle of a line, where only inline code keeps its form.
pub(crate) fn inline(text: &str) -> String {
    let mut output = String::with_capacity(text.len());
    prose(&printable_lines(text).trim().replace('\n', " "), &mut output);
    output
}

/// The start of a description, for the middle of a line. It ends with its sentence or its paragraph.
pub(crate) fn first_sentence(description: &str) -> String {
    const MAX_BYTES: usize = 400;

    let text = description.trim_ascii();
    let mut rest = text.as_bytes();
    // A capital must follow, or "e.g." would end a sentence. A slice pattern needs no call in an unoptimized build.
    let length = loop {
        match rest {
            [] | [b'\n', b'\n', ..] => break text.len() - rest.len(),
            [b'e', b'.', b'g', b'.', later @ ..] | [b'i', b'.', b'e', b'.', later @ ..] => rest = later,
            [b'.' | b'!' | b'?', b' ' | b'\n', b'A'..=b'Z' | b' ' | b'\n', ..] => break text.len() - rest.len() + 1,
            [_, later @ ..] => rest = later,
        }
    };
    if length > MAX_BYTES { inline(start_of(text, MAX_BYTES)) + "…" } else { inline(&text[..length]) }
}

/// `text` as inline code.
pub(crate) fn code(text: &str) -> String {
    let text = if text.contains(is_unprintable) { printable(text) } else { text.to_owned() };
    match longest_backticks(&text) {
        _ if text.trim().is_empty() => format!("`{text:?}`"),
        0 => format!("`{text}`"),
        longest => {
            // At the start of a line three backticks open a block only if none follow, and here some do.
            let ticks = "`".repeat(longest + 1);
            format!("{ticks} {text} {ticks}")
        }
    }
}

/// A deprecation note, which rustc prints as it is and rustdoc renders as Markdown.
pub(crate) fn note(warning: &str) -> String {
    if warning.contains(is_unprintable) || markdown(warning) != warning { code(warning) } else { warning.to_owned() }
}

/// The text with `\n` for every line end, and an escape for every other unprintable character but the tab.
fn printable_lines(text: &str) -> Cow<'_, str> {
    // Nearly all descriptions are like this, and a slice pattern needs no call in an unoptimized build.
    let mut rest = text.as_bytes();
    while let [b' '..=b'~' | b'\n' | b'\t', later @ ..] = rest {
        rest = later;
    }
    if rest.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut lines = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        match character {
            // Markdown ends a line at a lone carriage return too.
            '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => lines.push('\n'),
            _ if character != '\t' && is_unprintable(character) => lines.extend(character.escape_default()),
            _ => lines.push(character),
        }
    }
    Cow::Owned(lines)
}

fn is_indented(line: &str) -> bool {
    line.starts_with('\t') || line.starts_with("  ")
}

/// Only a fence with at most a language after it: anything more is text that must not be lost.
fn opening_fence(line: &str) -> Option<&'static str> {
    let fence = ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence))?;
    let language = line.trim_start_matches(['`', '~']).trim();
    language.chars().all(|c| c.is_ascii_alphanumeric() || ",_-".contains(c)).then_some(fence)
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn text_block(lines: &[&str], output: &mut String) {
    let text = lines.join("\n");
    let fence = "`".repeat(longest_backticks(&text).max(2) + 1);
    output.extend(["\n", &fence, "text\n", text.trim_end(), "\n", &fence, "\n\n"]);
}

/// The length of a list item's marker, with its space.
fn bullet(line: &str) -> Option<usize> {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    match line.as_bytes()[digits..] {
        [b'-' | b'*' | b'+', b' ', ..] if digits == 0 => Some(2),
        [b'.' | b')', b' ', ..] if (1..=3).contains(&digits) => Some(digits + 2),
        _ => None,
    }
}

/// The line has no indent, and gets none after a bullet, so no code block can start in it.
fn prose_line(mut line: &str, output: &mut String) {
    while let Some(length) = bullet(line) {
        output.push_str(&line[..length]);
        line = line[length..].trim_start();
    }
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    match line.as_bytes()[digits..] {
        [b'-' | b'=' | b'+' | b'#' | b'>' | b':', ..] if digits == 0 => line = escape_at(line, 0, output),
        [b'.' | b')', ..] if digits > 0 => line = escape_at(line, digits, output),
        _ => {}
    }
    prose(line, output);
    output.push('\n');
}

fn escape_at<'a>(text: &'a str, at: usize, output: &mut String) -> &'a str {
    output.push_str(&text[..at]);
    output.push('\\');
    output.push_str(&text[at..=at]);
    &text[at + 1..]
}

fn prose(mut text: &str, output: &mut String) {
    let mut at = 0;
    while at < text.len() {
        let bytes = text.as_bytes();
        let span = match bytes[at] {
            b'`' => code_span(text, at),
            b':' if text[at..].starts_with("://") => Some(url(text, at)),
            b'\\' | b'[' | b']' | b'<' | b'*' | b'_' | b'~' | b'|' | b'&' => None,
            // rustdoc would turn `--flag` into a dash.
            b'-' if bytes.get(at + 1) == Some(&b'-') => None,
            _ => {
                at += 1;
                continue;
            }
        };
        text = match span {
            None => escape_at(text, at, output),
            Some((start, end)) => {
                output.push_str(&text[..start]);
                // Backticks that touch would join into one run.
                if output.ends_with('`') {
                    output.push(' ');
                }
                output.extend(["`", text[start..end].trim_matches('`'), "`"]);
                &text[end..]
            }
        };
        at = 0;
    }
    output.push_str(text);
}

/// Inline code between single backticks, on one line.
fn code_span(text: &str, start: usize) -> Option<(usize, usize)> {
    let length = text[start + 1..].find('`').filter(|&length| length > 0)?;
    Some((start, start + length + 2))
}

/// The URL around a `://`. It is shown as code, since rustdoc warns of a bare one.
fn url(text: &str, separator: usize) -> (usize, usize) {
    let start = text[..separator].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    let rest =
        text[separator + 3..].split(|c: char| c.is_whitespace() || "`\"'>".contains(c)).next().unwrap_or_default();
    (start, separator + 3 + rest.trim_end_matches(['.', ',', ';', ':', ')', ']']).len())
}

/// As many whole characters as fit.
pub(crate) fn start_of(text: &str, most_bytes: usize) -> &str {
    (0..=most_bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

//! One quick pass over a YAML text. The parser reads a whole document before it checks any limit,
//! so what must be refused early has to be spotted here.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::lines::line_ends;

/// Nesting this far past the limit starts to slow the parser down.
const SUSPECT_DEPTH: usize = 1000;

/// It starts a document wherever it stands, as it does after `cat` has joined files.
pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text of one document.
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    pub first_line: usize,
    /// An upper bound on the values written out in it.
    pub values: usize,
    /// Offsets where the nesting looks too deep, unless the brackets are only text.
    pub suspects: Vec<usize>,
    /// Offsets of what may start an anchor, an alias or a tag.
    sigils: Vec<usize>,
}

/// Cuts a text into documents at its `---` lines, as kubectl does.
pub(crate) fn split(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(BYTE_ORDER_MARK);
        // kubectl cuts at `---#` too, which no parser takes for a separator.
        rest = rest.strip_prefix("---").filter(|comment| comment.starts_with('#')).unwrap_or(rest);
        let (piece, lines) = (!rest.is_empty()).then(|| first_piece(rest, line))?;
        rest = &rest[piece.text.len()..];
        line += lines;
        Some(piece)
    })
}

// A macro runs unoptimized, where a bare loop is several times faster than an iterator.
fn first_piece(text: &str, first_line: usize) -> (Piece<'_>, usize) {
    let mut piece = Piece { text, first_line, values: 1, suspects: Vec::new(), sigils: Vec::new() };
    let (bytes, length) = (text.as_bytes(), text.len());
    let (mut at, mut lines, mut brackets, mut dashes, mut suspect_depth) = (0, 0, 0, 0, SUSPECT_DEPTH);
    let mut after_directive = is_directive(text);
    while at < length {
        match bytes[at] {
            b'\r' if bytes.get(at + 1) == Some(&b'\n') => {}
            b'\n' | b'\r' => {
                (lines, dashes) = (lines + 1, 0);
                if at + 1 < length && bytes[at + 1] != b' ' {
                    let next = &text[at + 1..];
                    if after_directive {
                        after_directive = !is_separator(next);
                    } else if is_separator(next) || is_directive(next) || next.starts_with(BYTE_ORDER_MARK) {
                        piece.text = &text[..=at];
                        break;
                    }
                }
            }
            byte @ (b'[' | b'{' | b'-' | b'?') => {
                piece.values += 1;
                *(if byte > b'?' { &mut brackets } else { &mut dashes }) += 1;
                if brackets + dashes > suspect_depth {
                    piece.suspects.push(at);
                    suspect_depth *= 4;
                }
            }
            b']' | b'}' if brackets > 0 => brackets -= 1,
            b':' | b',' => piece.values += 1,
            b'&' | b'*' | b'!' => piece.sigils.push(at),
            _ => {}
        }
        at += 1;
    }
    (piece, lines)
}

fn is_separator(line: &str) -> bool {
    line.strip_prefix("---").is_some_and(|rest| rest.chars().next().is_none_or(|c| c.is_whitespace() || c == '#'))
}

fn is_directive(line: &str) -> bool {
    line.starts_with("%YAML ") || line.starts_with("%TAG ")
}

/// The name that follows a `&` or a `*`.
pub(crate) fn anchor_name(rest: &str) -> &str {
    rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-').next().unwrap_or_default()
}

impl<'a> Piece<'a> {
    /// The text as kubectl hands it to its parser, with a final line break.
    pub fn for_parser(&self) -> Cow<'a, str> {
        if self.text.ends_with('\n') { self.text.into() } else { format!("{}\n", self.text).into() }
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.first_line + line_ends(self.text).take_while(|&end| end < offset).count()
    }

    /// Whether it may have a standard tag, or an alias of an anchor that is defined twice.
    pub fn may_mislead_the_parser(&self) -> bool {
        let mut definitions = BTreeMap::new();
        self.sigils.iter().any(|&at| match (self.text.as_bytes()[at], &self.text[at + 1..]) {
            (b'!', rest) => matches!(rest.as_bytes(), [b'<', ..] | [b'!', b'a'..=b'z' | b'A'..=b'Z', ..]),
            (_, rest) if anchor_name(rest).is_empty() => false,
            (b'&', rest) => {
                *definitions.entry(anchor_name(rest)).or_insert(0) += 1;
                false
            }
            (_, rest) => definitions.get(anchor_name(rest)) > Some(&1),
        })
    }

    /// What may have broken a line, or the two before it, where the parser's own message would not tell.
    pub fn likely_cause(&self, line: usize) -> &'static str {
        let nearby =
            self.text.lines().take(line + 1 - self.first_line).skip((line - self.first_line).saturating_sub(2));
        let cause = |text: &str| match text {
            _ if text.trim_start_matches(' ').starts_with('\t') => Some("; indent with spaces, not tabs"),
            _ if text.contains('\u{a0}') => Some("; replace the non-breaking space here with a plain one"),
            _ if text.starts_with("```") => Some("; remove the Markdown fences"),
            _ if text.trim_start().starts_with("//") => Some("; `//` starts no comment in JSON or YAML"),
            _ => None,
        };
        nearby.filter_map(cause).last().unwrap_or_default()
    }

    /// The first line where a Go template action stands in place of a key or a value.
    pub fn template_line(&self) -> Option<usize> {
        let is_action = |at: usize| {
            let before = self.text[..at].trim_end_matches([' ', '\t']);
            before.is_empty() || before.ends_with(['\n', ':', '-'])
        };
        self.text.match_indices("{{").find(|&(at, _)| is_action(at)).map(|(at, _)| self.line_at(at))
    }
}

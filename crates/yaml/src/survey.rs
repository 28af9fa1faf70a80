//! One quick pass over a YAML text. The parser reads a whole document before it checks any limit,
//! so what must be refused early has to be spotted here.

use std::collections::BTreeSet;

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
    /// Offsets of what look like anchors.
    anchors: Vec<usize>,
}

/// Cuts a text into documents at its `---` lines, as kubectl does.
pub(crate) fn split(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let (mut rest, mut line) = (text, 1);
    while !rest.is_empty() {
        rest = rest.trim_start_matches(BYTE_ORDER_MARK);
        let (piece, lines) = first_piece(rest, line);
        rest = &rest[piece.text.len()..];
        line += lines;
        pieces.push(piece);
    }
    pieces
}

// A macro runs unoptimized, where a bare loop is several times faster than an iterator.
fn first_piece(text: &str, first_line: usize) -> (Piece<'_>, usize) {
    let mut piece = Piece { text, first_line, values: 1, suspects: Vec::new(), anchors: Vec::new() };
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
            b'&' => piece.anchors.push(at),
            _ => {}
        }
        at += 1;
    }
    (piece, lines)
}

fn is_separator(line: &str) -> bool {
    line.strip_prefix("---").is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace))
}

fn is_directive(line: &str) -> bool {
    line.starts_with("%YAML ") || line.starts_with("%TAG ")
}

impl Piece<'_> {
    pub fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// Offsets of what look like second definitions of an anchor, with another anchor after them.
    pub fn reused_anchors(&self) -> Vec<usize> {
        let mut names = BTreeSet::new();
        let earlier = self.anchors.split_last().map_or(&[][..], |(_, earlier)| earlier);
        let starts_value = |at: usize| self.text[..at].trim_end().ends_with([':', '-', '[', ',']);
        earlier.iter().copied().filter(|&at| starts_value(at) && !names.insert(self.anchor_at(at))).collect()
    }

    pub fn anchor_at(&self, at: usize) -> &str {
        self.text[at + 1..].split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-').next().unwrap_or_default()
    }

    /// What may have broken a line, or the one before it, and cannot be seen in an editor.
    pub fn invisible_cause(&self, line: usize) -> &'static str {
        let nearby =
            self.text.lines().take(line + 1 - self.first_line).skip((line - self.first_line).saturating_sub(1));
        let cause = |text: &str| match text {
            _ if text.trim_start_matches(' ').starts_with('\t') => Some("; indent with spaces, not tabs"),
            _ if text.contains('\u{a0}') => Some("; replace the non-breaking space here with a plain one"),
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

//! Go's regular expressions, rewritten for the `regex` crate.
//!
//! The two look alike, but in Go `\d`, `\s`, `\w` and `\b` are ASCII, a `{` that starts no count
//! is a literal, classes neither nest nor intersect, and there are `\Q..\E` and octal escapes.

use std::fmt::Write;
use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};

use crate::violation::quote;

/// A pattern of this crate's own, compiled on first use.
macro_rules! go_regex {
    ($source:expr) => {{
        static REGEX: std::sync::OnceLock<regex::Regex> = std::sync::OnceLock::new();
        REGEX.get_or_init(|| $crate::go::regex::compile($source).expect("a valid pattern"))
    }};
}
pub(crate) use go_regex;

/// A pattern of a schema, compiled on first use.
pub(crate) struct Pattern {
    pub source: String,
    regex: OnceLock<Result<Regex, String>>,
}

impl Pattern {
    pub fn new(source: &str) -> Self {
        Self { source: source.to_owned(), regex: OnceLock::new() }
    }

    pub fn regex(&self) -> Result<&Regex, &str> {
        self.regex.get_or_init(|| compile(&self.source)).as_ref().map_err(String::as_str)
    }
}

pub(crate) fn compile(source: &str) -> Result<Regex, String> {
    // Room for a Unicode class repeated the thousand times that Go allows.
    compile_within(source, 64 << 20)
}

pub(crate) fn compile_within(source: &str, bytes: usize) -> Result<Regex, String> {
    let mut translator = Translator { rest: source, out: String::new() };
    let translated = translator.pattern();
    let failure = |why| format!("the pattern {} {why}", quote(source));
    translated.ok_or_else(|| failure("is not valid"))?;
    // The nesting is limited so that compiling fits in a small stack.
    let built = RegexBuilder::new(&translator.out).size_limit(bytes).nest_limit(64).build();
    built.map_err(|error| match error {
        regex::Error::CompiledTooBig(_) => failure("is too large"),
        _ => failure("is not valid, or is nested too deeply"),
    })
}

struct Translator<'a> {
    rest: &'a str,
    out: String,
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take_until(&mut self, end: &str) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(taken)
    }

    fn literal(&mut self, c: char) {
        let _ = write!(self.out, r"\x{{{:x}}}", u32::from(c));
    }

    fn pattern(&mut self) -> Option<()> {
        while let Some(c) = self.next() {
            match c {
                '\\' => self.escape()?,
                '[' => self.class()?,
                '{' => self.count_or_brace(),
                '(' if self.eat("?P<") || self.eat("?<") => {
                    self.take_until(">").filter(|name| !name.starts_with(['=', '!']))?;
                    self.out.push('(');
                }
                '(' if self.eat("?)") => {}
                _ => self.out.push(c),
            }
        }
        Some(())
    }

    fn count_or_brace(&mut self) {
        let is_number = |text: &str| text.parse::<u32>().is_ok_and(|n| n.to_string() == text);
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
        let count = &self.rest[..self.rest.len() - after.len()];
        let (min, max) = count.split_once(',').unwrap_or((count, ""));
        if after.starts_with('}') && is_number(min) && (max.is_empty() || is_number(max)) {
            self.out.push('{');
        } else {
            self.literal('{');
        }
    }

    fn escape(&mut self) -> Option<()> {
        let assertions = [("b", r"(?-u:\b)"), ("B", r"(?-u:\B)"), ("A", r"\A"), ("z", r"\z")];
        if let Some((_, assertion)) = assertions.iter().find(|(letter, _)| self.eat(letter)) {
            self.out.push_str(assertion);
        } else if self.eat("Q") {
            let quoted = self.take_until(r"\E").unwrap_or_else(|| std::mem::take(&mut self.rest));
            quoted.chars().for_each(|c| self.literal(c));
        } else if !self.class_escape()? {
            let c = self.character_escape()?;
            self.literal(c);
        }
        Some(())
    }

    /// Translates the escape after a backslash if it names a class.
    fn class_escape(&mut self) -> Option<bool> {
        let Some(letter) = self.rest.chars().next().filter(|c| "dDsSwWpP".contains(*c)) else {
            return Some(false);
        };
        self.next();
        let mut negated = letter.is_uppercase();
        let members = match letter.to_ascii_lowercase() {
            'd' => "0-9".to_owned(),
            's' => r"\t\n\f\r ".to_owned(),
            'w' => "0-9A-Za-z_".to_owned(),
            _ if self.eat("{") => {
                negated ^= self.eat("^");
                format!(r"\p{{{}}}", self.take_until("}")?)
            }
            _ => format!(r"\p{}", self.next()?),
        };
        let _ = write!(self.out, "[{}{members}]", if negated { "^" } else { "" });
        Some(true)
    }

    fn character_escape(&mut self) -> Option<char> {
        let octal = self.rest.bytes().take(3).take_while(|byte| (b'0'..=b'7').contains(byte)).count();
        // A lone digit other than 0 would be a backreference.
        if octal > 1 || self.rest.starts_with('0') {
            return self.code(octal, 8);
        }
        match self.next()? {
            'x' if self.eat("{") => char::from_u32(u32::from_str_radix(self.take_until("}")?, 16).ok()?),
            'x' => self.code(2, 16),
            'a' => Some('\x07'),
            'f' => Some('\x0c'),
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'v' => Some('\x0b'),
            c => (c.is_ascii() && !c.is_alphanumeric()).then_some(c),
        }
    }

    fn code(&mut self, digits: usize, radix: u32) -> Option<char> {
        let (code, rest) = self.rest.split_at_checked(digits)?;
        self.rest = rest;
        char::from_u32(u32::from_str_radix(code, radix).ok()?)
    }

    fn class(&mut self) -> Option<()> {
        let opening = if self.eat("^") { "[^" } else { "[" };
        self.out.push_str(opening);
        // A `]` that comes first is a member.
        self.class_member()?;
        while !self.eat("]") {
            self.class_member()?;
        }
        self.out.push(']');
        Some(())
    }

    fn class_member(&mut self) -> Option<()> {
        // The longest is `[:^xdigit:]`.
        let ahead = &self.rest[..self.rest.floor_char_boundary(11)];
        if ahead.strip_prefix("[:").is_some_and(|name| name.contains(":]")) {
            let named = self.take_until(":]")?;
            return write!(self.out, "{named}:]").ok();
        }
        let low = match self.next()? {
            '\\' if self.class_escape()? => return Some(()),
            '\\' => self.character_escape()?,
            c => c,
        };
        self.literal(low);
        if !self.rest.starts_with("-]") && self.eat("-") {
            let high = if self.eat("\\") { self.character_escape()? } else { self.next()? };
            self.out.push('-');
            self.literal(high);
        }
        Some(())
    }
}

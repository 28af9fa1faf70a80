//! Checks Go's syntax for regular expressions, and rewrites it for the `regex` crate.
//!
//! The two look alike, but in Go `\d`, `\s`, `\w` and `\b` are ASCII, a `{` that starts no count
//! is a literal, classes neither nest nor intersect, and there are `\Q..\E` and octal escapes. Go
//! also has fewer flags and Unicode classes, and limits repetition.

use std::fmt::Write;
use std::mem;

use regex::Regex;

/// Also for the product of counts that are nested.
const MAX_COUNT: u64 = 1_000;
const FLAGS: [char; 4] = ['i', 'm', 's', 'U'];
const POSIX_CLASSES: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "word",
    "xdigit",
];
/// Any other name of four letters that the `regex` crate knows for a script is an abbreviation.
const SHORT_SCRIPTS: [&str; 9] = ["ahom", "cham", "kawi", "lisu", "miao", "modi", "newa", "thai", "toto"];
/// A class without members.
const NOTHING: &str = "[a&&b]";

/// The error says what Go objects to.
type Translated<T = ()> = Result<T, &'static str>;

const BAD_ESCAPE: &str = "it has an unknown escape";
const BAD_CLASS: &str = "it has an unknown class";
const OPEN_CLASS: &str = "a [ is not closed";

pub(super) fn translate(source: &str) -> Translated<String> {
    let mut translator = Translator { rest: source, groups: vec![1], ..Translator::default() };
    while let Some(c) = translator.next() {
        translator.token(c)?;
    }
    if translator.groups.len() == 1 { Ok(translator.out) } else { Err("a ( is not closed") }
}

#[derive(Default)]
struct Translator<'a> {
    rest: &'a str,
    out: String,
    /// For the whole and for each open group, the largest product of counts in it.
    groups: Vec<u64>,
    /// That product for what a repetition here would repeat, if there is such a thing.
    operand: Option<u64>,
    is_after_repetition: bool,
    /// Flags are written before the next thing that they affect, since Go repeats what is before them.
    pending_flags: String,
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

    fn write(&mut self, text: &str, operand: Option<u64>) {
        self.note_product();
        self.out += &mem::take(&mut self.pending_flags);
        self.out += text;
        self.operand = operand;
    }

    fn atom(&mut self, text: &str) {
        self.write(text, Some(1));
    }

    fn token(&mut self, c: char) -> Translated {
        let is_after_repetition = mem::take(&mut self.is_after_repetition);
        match c {
            '*' | '+' | '?' => self.repetition(&c.to_string(), 1, is_after_repetition)?,
            '{' => match self.count()? {
                Some((written, count)) => self.repetition(&written, count, is_after_repetition)?,
                None => self.atom(&character(c.into())),
            },
            '\\' => self.escape()?,
            '[' => self.class().map(|class| self.atom(&class))?,
            '(' => self.group()?,
            ')' if self.groups.len() == 1 => return Err("a ) closes nothing"),
            ')' => {
                self.write(")", None);
                self.operand = self.groups.pop();
            }
            '|' => self.write("|", None),
            '.' | '^' | '$' => self.atom(&c.to_string()),
            _ => self.atom(&character(c.into())),
        }
        Ok(())
    }

    fn note_product(&mut self) {
        if let Some((largest, product)) = self.groups.last_mut().zip(self.operand) {
            *largest = product.max(*largest);
        }
    }

    fn repetition(&mut self, written: &str, count: u64, is_after_repetition: bool) -> Translated {
        let product = self.operand.ok_or("there is nothing to repeat")?.saturating_mul(count).max(1);
        if is_after_repetition {
            return Err("a repetition is repeated");
        } else if product > MAX_COUNT {
            return Err("it repeats something more than 1000 times");
        }
        let laziness = if self.eat("?") { "?" } else { "" };
        let _ = write!(self.out, "{written}{laziness}");
        (self.operand, self.is_after_repetition) = (Some(product), true);
        Ok(())
    }

    /// Reads what follows a `{` if it is a count, and gives its largest number.
    fn count(&mut self) -> Translated<Option<(String, u64)>> {
        let number = |text: &str| {
            let is_plain = text == "0" || text.starts_with(|c| ('1'..='9').contains(&c)) && !text.contains(',');
            is_plain.then(|| text.parse().unwrap_or(u64::MAX))
        };
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
        let written = &self.rest[..self.rest.len() - after.len()];
        let (min, max) = written.split_once(',').unwrap_or((written, ""));
        let bounds = number(min).zip(number(if max.is_empty() { min } else { max }));
        let Some(((min, max), rest)) = bounds.zip(after.strip_prefix('}')) else { return Ok(None) };
        self.rest = rest;
        let count = if written.ends_with(',') { max.max(1) } else { max };
        if min <= max { Ok(Some((format!("{{{written}}}"), count))) } else { Err("a count goes backwards") }
    }

    fn group(&mut self) -> Translated {
        let mut opening = "(".to_owned();
        if self.eat("?P<") || self.eat("?<") {
            let is_word = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            self.take_until(">").filter(is_word).ok_or("it has a look-behind, or a group with a bad name")?;
        } else if self.eat("?") {
            let flags = self.flags()?;
            if self.eat(")") {
                self.pending_flags += &if flags.is_empty() { flags } else { format!("(?{flags})") };
                return Ok(());
            } else if !self.eat(":") {
                return Err("it has a look-ahead, or an unknown flag");
            }
            opening += &format!("?{flags}:");
        }
        self.write(&opening, None);
        self.groups.push(1);
        Ok(())
    }

    /// Names each flag once, which Go doesn't demand.
    fn flags(&mut self) -> Translated<String> {
        let mut take = |is_off: bool| {
            let written = if is_off { self.rest.strip_prefix('-')? } else { self.rest };
            self.rest = written.trim_start_matches(FLAGS);
            Some(&written[..written.len() - self.rest.len()])
        };
        let (on, off) = (take(false).unwrap_or_default(), take(true));
        let is_off = |flag: &char| off.is_some_and(|off| off.contains(*flag));
        let on = FLAGS.into_iter().filter(|flag| on.contains(*flag) && !is_off(flag));
        match off {
            Some("") => Err("a - is followed by no flag"),
            Some(_) => Ok(on.chain(['-']).chain(FLAGS.into_iter().filter(is_off)).collect()),
            None => Ok(on.collect()),
        }
    }

    fn escape(&mut self) -> Translated {
        let assertions = [("b", r"(?-u:\b)"), ("B", r"(?-u:\B)"), ("A", r"\A"), ("z", r"\z")];
        if let Some((_, assertion)) = assertions.iter().find(|(letter, _)| self.eat(letter)) {
            self.atom(assertion);
        } else if self.eat("Q") {
            let quoted = self.take_until(r"\E").unwrap_or_else(|| mem::take(&mut self.rest));
            quoted.chars().for_each(|c| self.atom(&character(c.into())));
        } else if let Some(class) = self.class_escape()? {
            self.atom(&class);
        } else {
            let code = self.character_escape().ok_or(BAD_ESCAPE)?;
            self.atom(&character(code));
        }
        Ok(())
    }

    /// Translates the escape after a backslash if it names a class.
    fn class_escape(&mut self) -> Translated<Option<String>> {
        let Some(letter) = self.rest.chars().next().filter(|c| "dDsSwWpP".contains(*c)) else { return Ok(None) };
        self.next();
        let mut negated = letter.is_uppercase();
        let members = match letter.to_ascii_lowercase() {
            'd' => Some("0-9".to_owned()),
            's' => Some(r"\t\n\f\r ".to_owned()),
            'w' => Some("0-9A-Za-z_".to_owned()),
            _ if self.eat("{") => {
                negated ^= self.eat("^");
                self.take_until("}").and_then(unicode_class)
            }
            _ => self.next().and_then(|letter| unicode_class(&letter.to_string())),
        };
        Ok(Some(format!("[{}{}]", if negated { "^" } else { "" }, members.ok_or(BAD_CLASS)?)))
    }

    fn character_escape(&mut self) -> Option<u32> {
        let octal = self.rest.bytes().take(3).take_while(|byte| (b'0'..=b'7').contains(byte)).count();
        // A lone digit other than 0 would be a backreference.
        if octal > 1 || self.rest.starts_with('0') {
            return self.code(octal, 8);
        }
        match self.next()? {
            'x' if self.eat("{") => self.code(self.rest.find('}')?, 16).filter(|_| self.eat("}")),
            'x' => self.code(2, 16),
            'a' => Some(0x07),
            'f' => Some(0x0c),
            'n' => Some(0x0a),
            'r' => Some(0x0d),
            't' => Some(0x09),
            'v' => Some(0x0b),
            c => (c.is_ascii() && !c.is_alphanumeric()).then_some(c.into()),
        }
    }

    fn code(&mut self, digits: usize, radix: u32) -> Option<u32> {
        let (code, rest) = self.rest.split_at_checked(digits).filter(|(code, _)| !code.starts_with('+'))?;
        self.rest = rest;
        u32::from_str_radix(code, radix).ok().filter(|code| *code <= char::MAX.into())
    }

    fn class(&mut self) -> Translated<String> {
        let mut class = if self.eat("^") { "[^" } else { "[" }.to_owned();
        // A `]` that comes first is a member.
        class += &self.class_member()?;
        while !self.eat("]") {
            class += &self.class_member()?;
        }
        Ok(class + "]")
    }

    fn class_member(&mut self) -> Translated<String> {
        if let Some((name, rest)) = self.rest.strip_prefix("[:").and_then(|named| named.split_once(":]")) {
            self.rest = rest;
            let is_known = POSIX_CLASSES.contains(&name.strip_prefix('^').unwrap_or(name));
            return if is_known { Ok(format!("[:{name}:]")) } else { Err(BAD_CLASS) };
        }
        let low = match self.next().ok_or(OPEN_CLASS)? {
            '\\' => match self.class_escape()? {
                Some(class) => return Ok(class),
                None => self.character_escape().ok_or(BAD_ESCAPE)?,
            },
            c => c.into(),
        };
        if self.rest.starts_with("-]") || !self.eat("-") {
            return Ok(character(low));
        }
        let high = if self.eat("\\") {
            self.character_escape().ok_or(BAD_ESCAPE)?
        } else {
            self.next().ok_or(OPEN_CLASS)?.into()
        };
        // Surrogates are no characters, so a range begins and ends outside them.
        let is_character = |code: &u32| char::from_u32(*code).is_some();
        match (low..=high).find(is_character).zip((low..=high).rfind(is_character)) {
            Some((low, high)) => Ok(format!("{}-{}", character(low), character(high))),
            None if low <= high => Ok(NOTHING.to_owned()),
            None => Err("a range goes backwards"),
        }
    }
}

fn character(code: u32) -> String {
    match char::from_u32(code) {
        Some(c) if c.is_ascii_alphanumeric() => c.to_string(),
        Some(_) => format!(r"\x{{{code:x}}}"),
        None => NOTHING.to_owned(),
    }
}

/// Go knows the general categories and the scripts. Which spellings it takes depends on its version.
fn unicode_class(name: &str) -> Option<String> {
    let name = name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    if matches!(&*name, "cs" | "surrogate") {
        return Some(NOTHING.to_owned());
    }
    let is_letters = name.bytes().all(|it| it.is_ascii_alphabetic()) && !name.starts_with("is");
    let is_abbreviation = name.len() == 4 && !SHORT_SCRIPTS.contains(&&*name);
    let properties = ["gc", "sc"].into_iter().filter(|property| *property == "gc" || !is_abbreviation);
    let mut classes = properties.map(|property| format!(r"\p{{{property}={name}}}"));
    // Repeated no times, so that the class is looked up but not compiled.
    classes.find(|class| is_letters && Regex::new(&format!("{class}{{0}}")).is_ok())
}

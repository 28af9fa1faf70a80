//! Random YAML in every style, full of text that looks like syntax.

use std::collections::BTreeMap;

use fastrand::Rng;

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "text", "two words", "é", "y", "No", "on", "OFF", "oN", "true", "~", "null", "12", "-3", "+7", "0755", "0o17", "08",
    "0x1F", "-0b11", "0b-1", "1_000", "1e3", ".5", ".5_5", "._5", "1.", "1.0", "-0.0", "1.2345678901234567e18", "1e999",
    "9223372036854775807", "100000000000000000000", "0xFFFFFFFFFFFFFFFFFF", "+inf", "1:30", "2001-01-01", "=", "aGk=",
    "a &a b", "a *a", "a !!int 1", "a#b", "a && !b",
];

/// Only quotes or a block can hold these.
const SYNTAX: &[&str] = &["&a", "*a", "- &b x", "k: &a 1", "!!binary aGk=", "!Ref", "# &a", "a # *b", "[&a, *a]", ""];

/// No two of them give one name, with or without quotes, since then kubectl picks a winner at random.
const KEYS: &[&str] = &["k", "l", "m", "a&a", "on", "n", "0x10", "010", "1e7", "1.50", "3.14159265", "1e40"];

const ANCHORS: &[&str] = &["a", "b", "a-1"];
const TEXT_TAGS: &[&str] = &["!!str", "!Ref", "!", "!!other", "!<tag:yaml.org,2002:str>"];
const TAGGED: &[(&str, &str)] = &[
    ("!!binary", "aGk="),
    ("!!binary", "4oI/"),
    ("!!int", "0755"),
    ("!!float", "1_0"),
    ("!!bool", "yes"),
    ("!!null", "~"),
    ("!!timestamp", "2001-01-01"),
];

#[derive(Clone, Copy, PartialEq)]
enum Anchored {
    Key,
    Map,
    Other,
    /// An alias of it would contain itself.
    Unfinished,
}

pub struct Generator {
    rng: Rng,
    anchors: BTreeMap<&'static str, Anchored>,
    /// Some documents have none, so that the reader's quick way is tried too.
    uses_tags: bool,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), anchors: BTreeMap::new(), uses_tags: false }
    }

    /// A file of one to three objects, all called `name`, with the generated part under `value`.
    pub fn file(&mut self, name: &str) -> String {
        let mut text = String::new();
        for index in 0..self.rng.usize(1..=3) {
            // kubectl refuses `---#` at the start of a file.
            let start = if index == 0 { "" } else { "---# *a\n" };
            text += self.pick(&[start, "---\n", "--- # &a\n", "---\n# nothing\n---\n"]);
            self.anchors.clear();
            self.uses_tags = self.rng.bool();
            text += &format!("apiVersion: example.com/v1\nkind: Sample\nmetadata: {{name: {name}}}\nvalue:\n");
            for _ in 0..self.rng.usize(1..6) {
                text += &format!("-{}", self.block(2));
            }
        }
        if self.rng.bool() {
            text.pop();
        }
        if self.one_in(4) { text.replace('\n', "\r\n") } else { text }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    fn line_end(&mut self) -> String {
        if self.one_in(4) { format!(" # {}\n", self.pick(SYNTAX)) } else { "\n".to_owned() }
    }

    fn alias(&mut self, fits: impl Fn(Anchored) -> bool) -> Option<String> {
        let name = self.pick(ANCHORS);
        self.anchors.get(name).is_some_and(|&anchored| fits(anchored)).then(|| format!("*{name}"))
    }

    fn text_tag(&mut self) -> Option<&'static str> {
        (self.uses_tags && self.one_in(4)).then(|| self.pick(TEXT_TAGS))
    }

    /// What `body` gives, perhaps after an anchor and a tag, each of which `gap` follows.
    fn node(&mut self, is: Anchored, tag: Option<&str>, gap: &str, body: impl FnOnce(&mut Self) -> String) -> String {
        let anchor = self.one_in(3).then(|| self.pick(ANCHORS));
        let mut properties =
            Vec::from_iter(anchor.map(|name| format!("&{name}")).into_iter().chain(tag.map(Into::into)));
        self.rng.shuffle(&mut properties);
        self.anchors.extend(anchor.map(|name| (name, Anchored::Unfinished)));
        let body = body(self);
        if let Some(anchored @ Anchored::Unfinished) = anchor.and_then(|name| self.anchors.get_mut(name)) {
            *anchored = is;
        }
        properties.into_iter().map(|property| property + gap).chain([body]).collect()
    }

    fn quoted(&mut self, text: &str) -> String {
        let quote = self.pick(&["'", "\""]);
        format!("{quote}{text}{quote}")
    }

    fn scalar(&mut self, gap: &str) -> String {
        let (tag, word) = if self.uses_tags && self.one_in(6) {
            let (tag, word) = self.pick(TAGGED);
            (Some(tag), word)
        } else {
            (self.text_tag(), self.pick(WORDS))
        };
        self.node(Anchored::Other, tag, gap, |this| match this.rng.u8(..6) {
            0 => this.quoted(word),
            1 if tag.is_none() => {
                let text = this.pick(SYNTAX);
                this.quoted(text)
            }
            _ => word.to_owned(),
        })
    }

    /// `KEY:` and what `value` gives, or a merge.
    fn entry(&mut self, end: &str, value: impl FnOnce(&mut Self) -> String) -> String {
        let maps: Vec<_> = (0..2).filter_map(|_| self.alias(|anchored| anchored == Anchored::Map)).collect();
        match &maps[..] {
            [map] => return format!("<<: {map}{end}"),
            [first, second] => return format!("<<: [{first}, {second}]{end}"),
            _ => {}
        }
        let (tag, text) = (self.text_tag(), self.pick(KEYS));
        let key = match self.alias(|anchored| anchored == Anchored::Key) {
            Some(alias) => alias + " ",
            None => {
                self.node(Anchored::Key, tag, " ", |this| if this.one_in(5) { this.quoted(text) } else { text.into() })
            }
        };
        format!("{key}:{}", value(self))
    }

    fn flow(&mut self, depth: usize) -> String {
        let (count, tag) = (self.rng.usize(..4), self.text_tag());
        match self.rng.u8(..if depth < 3 { 6 } else { 4 }) {
            0 | 1 if let Some(alias) = self.alias(|anchored| anchored != Anchored::Unfinished) => alias,
            4 => self.node(Anchored::Other, tag, " ", |this| {
                format!("[{}]", Vec::from_iter((0..count).map(|_| this.flow(depth + 1))).join(","))
            }),
            5 => self.node(Anchored::Map, tag, " ", |this| {
                let entries = (0..count).map(|_| this.entry("", |this| format!(" {}", this.flow(depth + 1))));
                format!("{{{}}}", Vec::from_iter(entries).join(", "))
            }),
            _ => self.scalar(" "),
        }
    }

    /// What follows a `-` or a `KEY:`, to the end of its last line.
    fn block(&mut self, indent: usize) -> String {
        let (pad, count, tag) = (" ".repeat(indent), self.rng.usize(1..4), self.text_tag());
        let next_line = self.line_end() + &pad;
        let gap = if self.one_in(3) { &next_line } else { " " };
        let node = match self.rng.u8(..if indent < 8 { 10 } else { 7 }) {
            0 => self.scalar(gap) + &self.line_end(),
            1 => self.node(Anchored::Other, tag, gap, |this| {
                let header = this.pick(&["|", ">", "|-", ">-", "|+"]).to_owned() + &this.line_end();
                (0..count).fold(header, |text, _| format!("{text}{pad}{}\n", this.pick(SYNTAX)))
            }),
            2 => self.node(Anchored::Other, tag, gap, |this| {
                format!("folded\n{pad}{}\n", this.pick(&["&a x", "*a", "!!int 1", "- &b", "'x"]))
            }),
            3 => self.node(Anchored::Other, tag, " ", Self::line_end),
            7 => self.node(Anchored::Other, tag, gap, |this| {
                (0..count).fold(this.line_end(), |text, _| format!("{text}{pad}-{}", this.block(indent + 2)))
            }),
            8 | 9 => self.node(Anchored::Map, tag, gap, |this| {
                let entry = |this: &mut Self| this.entry("\n", |this| this.block(indent + 2));
                (0..count).fold(this.line_end(), |text, _| format!("{text}{pad}{}", entry(this)))
            }),
            _ => self.flow(0) + &self.line_end(),
        };
        format!("{gap}{node}")
    }
}

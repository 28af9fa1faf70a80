//! Checks on generated tokens.

use proc_macro2::{TokenStream, TokenTree};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

const BIDI_CONTROLS: &str =
    "\u{61c}\u{200e}\u{200f}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}\u{2066}\u{2067}\u{2068}\u{2069}";

/// Panics if any doc text in `tokens` holds a control character, or markup beyond paragraphs, lists, code and
/// our own bold headings.
pub fn assert_docs_are_text(tokens: TokenStream) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    if let [TokenTree::Ident(name), _, TokenTree::Literal(text)] = &tokens[..]
        && (name == "doc" || name == "note")
        && let syn::Lit::Str(text) = syn::Lit::new(text.clone())
    {
        let text = text.value();
        // rustc prints a note as it is, so there even a line break is too much.
        let is_raw = |c: char| (c.is_control() && (name == "note" || !"\n\t".contains(c))) || BIDI_CONTROLS.contains(c);
        assert!(!text.contains(is_raw), "a raw control character in {text:?}");
        assert_text(&text);
    }
    for token in tokens {
        if let TokenTree::Group(group) = token {
            assert_docs_are_text(group.stream());
        }
    }
}

/// Parses a doc text as rustdoc does.
fn assert_text(markdown: &str) {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let is_ours = markdown.starts_with("The part of a [`") || markdown.starts_with("A list of [`");
    // Any unescaped bracket is a link to rustdoc.
    let resolve = |_| (!is_ours).then(|| ("".into(), "".into()));
    let mut in_block = false;
    for event in Parser::new_with_broken_link_callback(markdown, options, Some(resolve)) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if &*language == "text" => in_block = true,
            Event::Text(text) => assert!(in_block || !text.contains("https://"), "a bare URL in {markdown:?}"),
            Event::End(_) => in_block = false,
            Event::Start(Tag::Paragraph | Tag::List(_) | Tag::Item) | Event::Code(_) | Event::SoftBreak => {}
            Event::Start(Tag::Strong) if markdown.starts_with("**In `") => {}
            other => panic!("{other:?} in {markdown:?}"),
        }
    }
}

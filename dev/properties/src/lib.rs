//! Checks on generated tokens.

use proc_macro2::{TokenStream, TokenTree};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

/// Panics if any doc text in `tokens` holds markup beyond paragraphs, lists, code and our own bold headings.
pub fn assert_docs_are_text(tokens: TokenStream) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    if let [TokenTree::Ident(name), _, TokenTree::Literal(text)] = &tokens[..]
        && (name == "doc" || name == "note")
        && let syn::Lit::Str(text) = syn::Lit::new(text.clone())
    {
        assert_text(&text.value());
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

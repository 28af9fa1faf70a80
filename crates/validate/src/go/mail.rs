//! Go's `mail.ParseAddress`: an RFC 5322 mailbox, or a group of exactly one.

use super::regex::go_regex;

pub(crate) fn is_address(text: &str) -> bool {
    go_regex!(&grammar()).is_match(text)
}

fn grammar() -> String {
    let space = r"[ \t]*";
    let letter = r#"[^\x00-\x20\x7f()<>\[\]:;@\\,".]"#;
    let dotted = format!(r"{letter}+(\.{letter}+)*");
    let in_quotes = r#"([^\x00-\x08\x0a-\x1f\x7f"\\]|\\[^\x00-\x08\x0a-\x1f\x7f])"#;
    let ipv4 = r"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)";
    let literal = format!(r"\[({ipv4}(\.{ipv4}){{3}}|[[:xdigit:]]*:[[:xdigit:]]*:[[:xdigit:]:.]*)\]");
    let address = format!(r#"{space}({dotted}|"{in_quotes}+")@{space}({dotted}|{literal})"#);
    let comments = format!(r"({space}\(([^()\\]|\\.|\([^()]*\))*\))*{space}");
    let phrase = format!(r#"(({letter}|\.|"{in_quotes}*"){space})+{comments}"#);
    let mailbox = format!("({address}|{space}({phrase})?<{address}>){comments}");
    format!("^({mailbox}|{space}{phrase}:{mailbox};{comments})$")
}

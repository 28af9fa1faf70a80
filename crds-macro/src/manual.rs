//! Fits a page of the manual for rustdoc.

/// Points its links to other pages at their modules in `crds::manual`. A link out of the manual keeps only its text.
pub fn with_rustdoc_links(page: &str) -> String {
    let mut parts = page.split("](");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let link = part.split_once(')').and_then(|(target, rest)| Some((target.split_once(".md")?, rest)));
        match link.filter(|((name, _), _)| !name.contains("://")) {
            Some((("macro", heading), rest)) => text.extend(["](crate::crd_types!", heading, ")", rest]),
            Some((("literals", heading), rest)) => text.extend(["](crate::object!", heading, ")", rest]),
            Some(((name, _), rest)) if name.contains('/') => {
                text.rfind('[').map(|bracket| text.remove(bracket));
                text.push_str(rest);
            }
            Some(((name, heading), rest)) => {
                text.extend(["](crate::manual::", &name.replace('-', "_"), heading, ")", rest])
            }
            None => text.extend(["](", part]),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_links_to_pages_change() {
        let page = "[a](built-in.md#b), [c](macro.md), [d](../README.md#e), [f](#g), [h](https://i.test/j.md), k[0](l)";
        assert_eq!(
            super::with_rustdoc_links(page),
            "[a](crate::manual::built_in#b), [c](crate::crd_types!), d, [f](#g), [h](https://i.test/j.md), k[0](l)"
        );
    }
}

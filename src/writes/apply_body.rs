/// A YAML parser looks only 1,024 characters ahead for the `:` of a key, unless a `?` announces it.
const MAX_PLAIN_KEY: usize = 1000;

/// Turns compact JSON into text that has the same value as YAML, which is how the server reads an apply.
/// It stays JSON unless a key is very long.
pub(super) fn apply_body(json: &str) -> String {
    let mut body = String::with_capacity(json.len());
    let (mut string_start, mut is_in_string, mut is_escaped) = (0, false, false);
    for character in json.chars() {
        match character {
            // YAML refuses most of these, and folds the rest as line breaks. They occur only in strings.
            '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                body.push_str(&format!("\\u{:04x}", u32::from(character)));
                continue;
            }
            '"' if !is_in_string => (string_start, is_in_string) = (body.len(), true),
            '"' if !is_escaped => is_in_string = false,
            ':' if !is_in_string && body.len() - string_start > MAX_PLAIN_KEY => body.insert_str(string_start, "? "),
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
        body.push(character);
    }
    body
}

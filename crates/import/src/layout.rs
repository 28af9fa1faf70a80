//! Lays a literal out, since rustfmt leaves the inside of such a macro alone.

use super::scalars::{string, string_lines};

/// rustfmt's default width, less the indent of a function's body.
const WIDTH: usize = 96;

const INDENT: &str = "    ";

pub enum Node {
    /// A number, a word, or any other expression of one line.
    Code(String),
    Text(String),
    List(Vec<Node>),
    /// A struct or a map. Each key is spelled already.
    Braces(Vec<(String, Node)>),
}

/// The outermost braces, which always have a line for each field.
pub fn top(node: &Node) -> String {
    let mut code = String::new();
    write_broken(&mut code, node, 0);
    code
}

/// Continues the last line of `code`, which is indented `level` times.
fn write(code: &mut String, node: &Node, level: usize) {
    let column = code.rsplit('\n').next().map_or(0, |line| line.chars().count());
    let mut line = String::new();
    if fits(&mut line, node, WIDTH.saturating_sub(column + ",".len())) {
        code.push_str(&line);
    } else {
        write_broken(code, node, level);
    }
}

/// Writes the node on one line, unless that takes more than `room` bytes.
fn fits(line: &mut String, node: &Node, room: usize) -> bool {
    match node {
        Node::Code(code) => line.push_str(code),
        Node::Text(text) if string_lines(text).len() > 1 => return false,
        Node::Text(text) => line.push_str(&string(text)),
        Node::List(items) => {
            line.push('[');
            for (index, item) in items.iter().enumerate() {
                line.push_str(if index == 0 { "" } else { ", " });
                if !fits(line, item, room) {
                    return false;
                }
            }
            line.push(']');
        }
        Node::Braces(entries) if entries.is_empty() => line.push_str("{}"),
        Node::Braces(entries) => {
            for (index, (key, value)) in entries.iter().enumerate() {
                line.extend([if index == 0 { "{ " } else { ", " }, key, ": "]);
                if !fits(line, value, room) {
                    return false;
                }
            }
            line.push_str(" }");
        }
    }
    line.len() <= room
}

fn write_broken(code: &mut String, node: &Node, level: usize) {
    match node {
        Node::Code(text) => code.push_str(text),
        Node::Text(text) => code.push_str(&string_lines(text).join(&format!("\n{}", INDENT.repeat(level + 1)))),
        Node::List(items) => match &items[..] {
            [only @ Node::Braces(_)] => {
                code.push('[');
                write_broken(code, only, level);
                code.push(']');
            }
            _ => write_lines(code, ['[', ']'], items.iter().map(|item| (None, item)), level),
        },
        Node::Braces(entries) => {
            write_lines(code, ['{', '}'], entries.iter().map(|(key, value)| (Some(key.as_str()), value)), level);
        }
    }
}

fn write_lines<'a>(
    code: &mut String,
    [open, close]: [char; 2],
    lines: impl ExactSizeIterator<Item = (Option<&'a str>, &'a Node)>,
    level: usize,
) {
    code.push(open);
    if lines.len() > 0 {
        for (key, value) in lines {
            code.extend(["\n", &INDENT.repeat(level + 1)]);
            code.extend(key.into_iter().flat_map(|key| [key, ": "]));
            write(code, value, level + 1);
            code.push(',');
        }
        code.extend(["\n", &INDENT.repeat(level)]);
    }
    code.push(close);
}

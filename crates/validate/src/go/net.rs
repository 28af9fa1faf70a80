//! Addresses as Go read them before 1.17, which Kubernetes keeps: leading zeros are allowed.

use std::net::IpAddr;

use crate::release::{Change, Release};

pub(crate) fn parse_sloppy_ip(text: &str) -> Option<IpAddr> {
    let mut strict = String::with_capacity(text.len());
    for piece in text.split_inclusive(['.', ':']) {
        let mut piece = piece;
        while piece.starts_with('0') && piece.as_bytes().get(1).is_some_and(u8::is_ascii_hexdigit) {
            piece = &piece[1..];
        }
        strict.push_str(piece);
    }
    strict.parse().ok()
}

pub(crate) fn is_cidr(text: &str) -> bool {
    let Some((address, length)) = text.split_once('/') else { return false };
    let bits = match parse_sloppy_ip(address) {
        Some(IpAddr::V4(_)) => 32,
        Some(IpAddr::V6(_)) => 128,
        None => return false,
    };
    !length.starts_with('+') && length.parse::<u8>().is_ok_and(|length| length <= bits)
}

pub(crate) fn is_mac(text: &str, release: &Release) -> bool {
    let has_groups = |(separator, width)| {
        let is_group = |group: &str| group.len() == width && group.bytes().all(|it| it.is_ascii_hexdigit());
        text.split(separator).all(is_group) && matches!(text.split(separator).count() * width, 12 | 16 | 40)
    };
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(has_groups)
        || (has_groups((':', text.len())) && release.has(Change::BareMacAddresses))
}

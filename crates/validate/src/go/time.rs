//! Go's `time.Parse` and `time.ParseDuration`.

use chrono::{DateTime, FixedOffset, NaiveDate, TimeDelta};

use super::regex::go_regex;

pub(crate) fn parse_date(text: &str) -> Option<NaiveDate> {
    let date = go_regex!(r"^\d{4}-\d\d-\d\d$").find(text)?.as_str();
    NaiveDate::from_ymd_opt(date[..4].parse().ok()?, date[5..7].parse().ok()?, date[8..].parse().ok()?)
}

/// The instant in the zone that it is written in.
pub(crate) fn parse_rfc3339(text: &str) -> Option<DateTime<FixedOffset>> {
    let (date, time) = text.split_once('T')?;
    let shape = go_regex!(r"^(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-])(\d\d):(\d\d))$");
    let parts = shape.captures(time)?;
    let part = |index| parts.get(index).map_or("0", |part| part.as_str());
    let number = |index| part(index).parse::<u32>().ok();
    let nanoseconds = format!("{:0<9.9}", part(4)).parse().ok()?;
    let local = parse_date(date)?.and_hms_nano_opt(number(1)?, number(2)?, number(3)?, nanoseconds)?;

    let (hours, minutes) = (number(6).filter(|it| *it <= 24)?, number(7).filter(|it| *it <= 60)?);
    let east = (hours * 3600 + minutes * 60) as i32 * if part(5) == "-" { -1 } else { 1 };
    let instant = (local - TimeDelta::seconds(east.into())).and_utc();
    // Go allows offsets of a day and more, which have no zone here.
    Some(FixedOffset::east_opt(east).map_or(instant.into(), |zone| instant.with_timezone(&zone)))
}

/// Nanoseconds.
pub(crate) fn parse_duration(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut total = 0i128;
    loop {
        let (number, after) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        total += nanoseconds(number, unit)?;
        rest = after;
        if rest.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
    }
}

fn nanoseconds(number: &str, unit: &str) -> Option<i128> {
    let unit: i64 = match unit {
        "ns" => 1,
        "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
        "ms" => 1_000_000,
        "s" => 1_000_000_000,
        "m" => 60_000_000_000,
        "h" => 3_600_000_000_000,
        _ => return None,
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if (whole.is_empty() && fraction.is_empty()) || fraction.contains('.') {
        return None;
    }
    let value = |digits: &str| if digits.is_empty() { Some(0) } else { digits.parse::<u64>().ok() };
    let fraction = &fraction[..fraction.len().min(18)];
    // In floating point, as Go does it.
    let part = value(fraction)? as f64 * (unit as f64 / 10f64.powi(fraction.len() as i32));
    Some(i128::from(value(whole)?) * i128::from(unit) + part as i128)
}

pub fn heading(title: &str) {
    println!("\n| {title} | kopium | crds | ratio |\n|---|--:|--:|--:|");
}

/// Prints kopium's figure and ours, and how many times smaller ours is.
pub fn row(label: &str, [kopium, crds]: [f64; 2]) {
    println!("| {label} | {} | {} | {:.2} |", figure(kopium), figure(crds), kopium / crds);
}

pub fn figure(value: f64) -> String {
    format!("{value:.*}", [1.0, 10.0, 100.0].into_iter().filter(|limit| value < *limit).count())
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

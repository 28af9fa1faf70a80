pub fn heading(title: &str) {
    println!("\n| {title} | kopium | crds | ratio |\n|---|--:|--:|--:|");
}

/// Prints kopium's figure and ours, and returns how many times smaller ours is.
pub fn row(label: &str, [kopium, crds]: [f64; 2]) -> f64 {
    let figure = |value: f64| format!("{value:.*}", if value < 10.0 { 2 } else { usize::from(value < 100.0) });
    println!("| {label} | {} | {} | {:.2} |", figure(kopium), figure(crds), kopium / crds);
    kopium / crds
}

pub fn geometric_mean(label: &str, ratios: &[f64]) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("| {label} | | | {mean:.2} |");
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

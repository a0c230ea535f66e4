//! Markdown tables, and the little statistics that fill them.

use std::time::Duration;

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn figures(title: &str) {
    heading(title, &["Figure", "Measured", "Target"]);
}

pub fn figure(name: &str, measured: String, target: &str) {
    println!("| {name} | {measured} | {target} |");
}

pub fn millis(span: Duration) -> f64 {
    span.as_secs_f64() * 1e3
}

/// Not a number, if there are no values.
pub fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len().saturating_sub(1) * percent / 100).copied().unwrap_or(f64::NAN)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(&Vec::from_iter(values), 50)
}

//! What processes have used, from `/proc`.

use std::fs;

/// The CPU seconds of the API server and etcd.
pub fn server_cpu() -> f64 {
    std::env::var("CRDS_CLUSTER_PIDS").expect("run it with dev/scripts/with-cluster").split(' ').map(cpu).sum()
}

/// In seconds, of the threads that are alive. The scheduler's figure is finer than the 10 ms of `stat`.
pub fn cpu(process: &str) -> f64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
    let texts = threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
    texts.map(|text| text.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9).sum()
}

pub fn peak_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

//! Times `generate` at each level and size: whole process, one thread. `cargo bench --bench generating` runs it.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

/// Each side, and how many puzzles are averaged.
const SIZES: [(usize, usize); 3] = [(9, 200), (16, 20), (25, 5)];

/// Milliseconds for each line of output.
fn milliseconds_each(arguments: &[&str]) -> Result<f64, Box<dyn Error>> {
    let started = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_ninefold")).args(arguments).args(["--threads", "1"]).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(started.elapsed().as_secs_f64() * 1e3 / output.stdout.iter().filter(|&&byte| byte == b'\n').count() as f64)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| ms a puzzle | Puzzles | Level 1 | 2 | 3 | 4 | 5 |\n|---|--:|--:|--:|--:|--:|--:|");
    for (side, count) in SIZES {
        print!("| {side}x{side} | {count} |");
        for level in 1..=5 {
            let arguments = format!("generate --size {side} --count {count} --level {level} --seed 1");
            print!(" {:.1} |", milliseconds_each(&arguments.split(' ').collect::<Vec<_>>())?);
        }
        println!();
    }
    Ok(())
}

//! What `bench-mcu --check` allows, and the recorded figures that it compares with.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serigraph_workloads::picture::MOST_WRONG;

use super::firmware::{Cpu, Measurement};
use crate::workspace;

const RAM_BYTES: u64 = 32 * 1024;
const CODE_BYTES: u64 = 28 * 1024;
/// What a scene that is sorted by triangle or by pixel may add: its pool, and the sorting code.
const SORTING_BYTES: [u64; 2] = [16 * 1024, 12 * 1024];
const SLOWDOWN_PERCENT: u64 = 3;

/// The most instructions that a frame may take, for the scenes that have a budget.
pub fn budget(cpu: Cpu, scene: &str) -> Option<u64> {
    let [cube, torus, knot, layers] = match cpu {
        Cpu::M0Plus => [1_000_000, 1_300_000, 7_000_000, 7_000_000],
        Cpu::M4F => [650_000, 850_000, 3_800_000, 4_200_000],
    };
    Some(match scene {
        "cube" => cube,
        "torus" => torus,
        "knot" => knot,
        "layers" => layers,
        "torus-stencil" => torus * 3 / 2,
        "torus-msaa" => match cpu {
            Cpu::M0Plus => 5_000_000,
            Cpu::M4F => 3_300_000,
        },
        "torus-custom" => torus * 5 / 4,
        "layers-general" => layers * 2,
        "layers-exact" => layers * 5 / 2,
        "room" => cube * 3,
        "crowd" => torus * 3,
        _ => return None,
    })
}

/// Each way in which a measurement is past a fixed limit.
pub fn breaches(
    measured: &Measurement,
    budget: Option<u64>,
    sorts: bool,
    wrong: Option<f64>,
) -> Vec<String> {
    let [more_ram, more_code] = if sorts { SORTING_BYTES } else { [0; 2] };
    let amounts = [
        (
            "instructions",
            measured.instructions,
            budget.unwrap_or(u64::MAX),
        ),
        (
            "bytes of RAM",
            measured.ram,
            RAM_BYTES + more_ram + measured.further_draws,
        ),
        ("bytes of code", measured.code, CODE_BYTES + more_code),
    ];
    let picture = match wrong {
        None => Some("no reference pictures; mesa-bench --png makes them".into()),
        Some(share) => (share > MOST_WRONG).then(|| {
            format!(
                "{:.2}% wrong pixels, over {}%",
                100.0 * share,
                100.0 * MOST_WRONG
            )
        }),
    };
    amounts
        .into_iter()
        .filter(|(_, amount, limit)| amount > limit)
        .map(|(what, amount, limit)| format!("{amount} {what}, over {limit}"))
        .chain(picture)
        .collect()
}

/// What is wrong with taking `instructions`, given the recorded figure.
pub fn slowdown(instructions: u64, recorded: Option<u64>) -> Option<String> {
    let Some(recorded) = recorded else {
        return Some("no recorded figure; run with --record".into());
    };
    (instructions * 100 > recorded * (100 + SLOWDOWN_PERCENT)).then(|| {
        format!("{instructions} instructions, more than {SLOWDOWN_PERCENT}% over the recorded {recorded}")
    })
}

/// Figures by CPU and scene, as `--json` prints and `--record` keeps them.
#[derive(Default, Deserialize, Serialize)]
pub struct Figures(BTreeMap<String, BTreeMap<String, Entry>>);

#[derive(Deserialize, Serialize)]
struct Entry {
    instructions: u64,
    ram: u64,
    code: u64,
}

impl Figures {
    fn file() -> PathBuf {
        workspace::root().join("benches/mcu/recorded.json")
    }

    pub fn recorded() -> Result<Self> {
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(Self::file())?)?);
        read().with_context(|| format!("cannot read {}", Self::file().display()))
    }

    pub fn record(&self) -> Result<()> {
        Ok(fs::write(
            Self::file(),
            serde_json::to_string_pretty(self)? + "\n",
        )?)
    }

    pub fn insert(&mut self, cpu: Cpu, scene: &str, measured: &Measurement) {
        let &Measurement {
            instructions,
            ram,
            code,
            ..
        } = measured;
        let scenes = self.0.entry(cpu.name().into()).or_default();
        scenes.insert(
            scene.into(),
            Entry {
                instructions,
                ram,
                code,
            },
        );
    }

    pub fn instructions(&self, cpu: Cpu, scene: &str) -> Option<u64> {
        Some(self.0.get(cpu.name())?.get(scene)?.instructions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn past_each_limit_by(excess: u64) -> Measurement {
        Measurement {
            frames: Vec::new(),
            instructions: 1000 + excess,
            ram: 32_768 + 500 + excess,
            stack: 0,
            further_draws: 500,
            code: 28_672 + excess,
        }
    }

    #[test]
    fn a_limit_may_be_reached_but_not_passed() {
        assert_eq!(
            breaches(&past_each_limit_by(0), Some(1000), false, Some(0.005)).len(),
            0
        );
        assert_eq!(
            breaches(&past_each_limit_by(1), Some(1000), false, Some(0.0051)).len(),
            4
        );
        assert!(slowdown(1030, Some(1000)).is_none());
        assert!(slowdown(1031, Some(1000)).is_some());
    }

    #[test]
    fn nothing_to_compare_with_is_a_failure() {
        assert_eq!(breaches(&past_each_limit_by(0), None, false, None).len(), 1);
        assert!(slowdown(1, None).is_some());
    }
}

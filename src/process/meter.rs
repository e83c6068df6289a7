//! Measures the processor time and the memory of a child and of all that it starts.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub const POLL: Duration = Duration::from_millis(25);

/// Looking through every process for the child's descendants costs more than a reading, so it is done less often.
const SEARCH: Duration = Duration::from_millis(500);

/// A child that uses no processor time for this long has hung. No load on the machine starves one for so long.
const HUNG_SECONDS: f64 = 30.0;

/// About what an engine takes to start, and holds for its own heap. Neither is the program's.
const START_SECONDS: f64 = 0.1;
const ENGINE_MB: f64 = 160.0;

/// What a child may use for one request.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// Of processor time.
    pub seconds: f64,
    pub memory_mb: f64,
    /// How much processor time shows that the child has not hung.
    pub busy_ms: u64,
}

impl Allowance {
    pub const fn new(seconds: f64, memory_mb: f64) -> Self {
        Self { seconds, memory_mb, busy_ms: 1 }
    }

    /// How long the child may do nothing. It may wait for as long as it may compute.
    pub fn idle_seconds(&self) -> f64 {
        self.seconds.max(HUNG_SECONDS)
    }
}

/// Which limit a child passed.
#[derive(Clone, Copy, Debug, Deserialize, Hash, PartialEq, Serialize)]
pub enum Exceeded {
    Time,
    Idle,
    Memory,
}

/// Keeps one child to its allowance.
pub struct Meter {
    system: System,
    child: Pid,
    /// The child and its descendants, each with its milliseconds of processor time at the last reading.
    family: HashMap<Pid, u64>,
    searched: Option<Instant>,
    is_alone: bool,
    read: Instant,
    /// When it last showed that it has not hung, and the milliseconds that it has used since.
    active: (Instant, u64),
    allowance: Allowance,
    /// In milliseconds. None until a first reading, so that a quick request costs no reading at all.
    spent: Option<u64>,
    /// The most memory that it was ever seen to hold.
    pub peak_mb: f64,
}

impl Meter {
    pub(super) fn new(child: u32) -> io::Result<Self> {
        let now = Instant::now();
        Ok(Self {
            system: System::new().map_err(io::Error::other)?,
            child: Pid::from_u32(child),
            family: HashMap::new(),
            searched: None,
            is_alone: false,
            read: now,
            active: (now, 0),
            allowance: Allowance::new(0.0, 0.0),
            spent: None,
            peak_mb: 0.0,
        })
    }

    /// Spares the search for descendants, of a child that starts none.
    pub fn expect_no_descendants(&mut self) {
        self.is_alone = true;
        self.family.insert(self.child, 0);
    }

    /// Starts counting for a new request.
    pub fn allow(&mut self, allowance: Allowance) {
        (self.allowance, self.spent, self.read) = (allowance, None, Instant::now());
    }

    pub(super) fn note_activity(&mut self) {
        self.active = (Instant::now(), 0);
    }

    pub(super) fn read_if_due(&mut self) -> Result<(), Exceeded> {
        if self.read.elapsed() < POLL {
            return Ok(());
        }
        let (used, memory_mb) = self.measure();
        self.read = Instant::now();
        self.active.1 += used;
        if self.active.1 >= self.allowance.busy_ms {
            self.note_activity();
        }
        let spent = *self.spent.insert(self.spent.map_or(0, |spent| spent + used));
        self.peak_mb = self.peak_mb.max(memory_mb);
        if memory_mb > self.allowance.memory_mb {
            Err(Exceeded::Memory)
        } else if spent as f64 / 1000.0 > self.allowance.seconds + START_SECONDS {
            Err(Exceeded::Time)
        } else if self.active.0.elapsed().as_secs_f64() > self.allowance.idle_seconds() {
            Err(Exceeded::Idle)
        } else {
            Ok(())
        }
    }

    /// The milliseconds that the family has used since the last reading, and the memory of its largest member.
    fn measure(&mut self) -> (u64, f64) {
        if !self.is_alone && self.searched.is_none_or(|searched| searched.elapsed() > SEARCH) {
            self.search();
        }
        let pids: Vec<_> = self.family.keys().copied().collect();
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, wanted);
        let (mut used, mut bytes) = (0, 0);
        for (pid, before) in &mut self.family {
            let Some(process) = self.system.process(*pid) else { continue };
            let total = process.accumulated_cpu_time();
            used += total.saturating_sub(std::mem::replace(before, total));
            bytes = bytes.max(process.memory());
        }
        (used, bytes as f64 / f64::from(1 << 20) - ENGINE_MB)
    }

    fn search(&mut self) {
        // It goes with its open files, of which it would otherwise keep one for each process.
        let Ok(mut all) = System::new() else { return };
        all.refresh_processes_specifics(
            ProcessesToUpdate::All,
            true,
            ProcessRefreshKind::nothing().without_tasks(),
        );
        // On Windows a process keeps its parent's id after that has ended, and a younger process may have the id now.
        let parent = |&pid: &Pid| {
            let process = all.process(pid)?;
            let parent = all.process(process.parent()?)?;
            (parent.start_time() <= process.start_time()).then(|| parent.pid())
        };
        let ancestors = |pid: Pid| std::iter::successors(Some(pid), parent).take(64);
        let family = all.processes().keys().filter(|&&pid| ancestors(pid).any(|pid| pid == self.child));
        self.family = family.map(|pid| (*pid, self.family.get(pid).copied().unwrap_or(0))).collect();
        self.searched = Some(Instant::now());
    }
}

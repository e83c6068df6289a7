//! Checks lessons in the background, the last one saved first.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::course::Lesson;
use crate::verify::{Checker, LessonReport};

/// So that a lesson stuck in an endless loop does not hold up the save that mends it.
const SPARE_THREADS: usize = 2;

/// One check of one version of a lesson. It is dropped unheard if the lesson or the checker changes meanwhile.
pub struct Check {
    pub lesson: Arc<Lesson>,
    checker: Arc<Checker>,
    report: OnceLock<LessonReport>,
}

impl Check {
    pub fn report(&self) -> Option<&LessonReport> {
        self.report.get()
    }
}

/// A pool of its own, so that loading never waits behind a check.
pub struct Checks {
    pool: ThreadPool,
    waiting: Arc<Mutex<Vec<Weak<Check>>>>,
    finished: Arc<dyn Fn() + Send + Sync>,
}

impl Checks {
    pub fn new(finished: impl Fn() + Send + Sync + 'static) -> Result<Self> {
        let pool =
            ThreadPoolBuilder::new().num_threads(rayon::current_num_threads() + SPARE_THREADS).build()?;
        Ok(Self { pool, waiting: Arc::default(), finished: Arc::new(finished) })
    }

    pub fn start(&self, checker: &Arc<Checker>, lesson: &Arc<Lesson>) -> Arc<Check> {
        let check =
            Arc::new(Check { lesson: lesson.clone(), checker: checker.clone(), report: Default::default() });
        self.waiting.lock().unwrap().push(Arc::downgrade(&check));
        let (waiting, finished) = (self.waiting.clone(), self.finished.clone());
        self.pool.spawn(move || {
            let next = waiting.lock().unwrap().pop();
            if let Some(check) = next.and_then(|check| check.upgrade()) {
                check.report.get_or_init(|| check.checker.check(&check.lesson, &|| {}));
                finished();
            }
        });
        check
    }
}

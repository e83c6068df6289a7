//! Checks lessons in the background, the last one saved first.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::course::{Course, Lesson};
use crate::driver::Driver;
use crate::verify::LessonReport;

/// So that a lesson stuck in an endless loop does not hold up the save that mends it.
const SPARE_THREADS: usize = 2;

/// One check of one version of a lesson. It is dropped unheard if the lesson or the driver changes meanwhile.
pub struct Ticket {
    pub lesson: Arc<Lesson>,
    driver: Arc<Driver>,
    report: OnceLock<LessonReport>,
}

impl Ticket {
    pub fn report(&self) -> Option<&LessonReport> {
        self.report.get()
    }
}

/// A pool of its own, so that loading never waits behind a check.
pub struct Queue {
    pool: ThreadPool,
    waiting: Arc<Mutex<Vec<Weak<Ticket>>>>,
    finished: Arc<dyn Fn() + Send + Sync>,
}

impl Queue {
    pub fn new(finished: impl Fn() + Send + Sync + 'static) -> Result<Self> {
        let pool =
            ThreadPoolBuilder::new().num_threads(rayon::current_num_threads() + SPARE_THREADS).build()?;
        Ok(Self { pool, waiting: Arc::default(), finished: Arc::new(finished) })
    }

    pub fn prepare(&self, driver: &Arc<Driver>, course: &Arc<Course>) {
        let (driver, course) = (driver.clone(), course.clone());
        self.pool.spawn(move || driver.prepare(&course));
    }

    pub fn start(&self, driver: &Arc<Driver>, lesson: &Arc<Lesson>) -> Arc<Ticket> {
        let ticket =
            Arc::new(Ticket { lesson: lesson.clone(), driver: driver.clone(), report: Default::default() });
        self.waiting.lock().unwrap().push(Arc::downgrade(&ticket));
        let (waiting, finished) = (self.waiting.clone(), self.finished.clone());
        self.pool.spawn(move || {
            let next = waiting.lock().unwrap().pop();
            if let Some(ticket) = next.and_then(|ticket| ticket.upgrade()) {
                ticket.report.get_or_init(|| ticket.driver.check(&[&ticket.lesson], &|| {}).remove(0));
                finished();
            }
        });
        ticket
    }
}

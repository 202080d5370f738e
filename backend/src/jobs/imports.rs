//! The imports that browsers have started lately.

use std::collections::VecDeque;
use std::sync::Arc;

use model::{ApiError, ErrorKind, Import};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::players::{PlayerId, Role, Visitor};

/// How many imports may run at once. Guests have slots of their own, so they can never keep the owner
/// waiting.
const OWNER_SLOTS: usize = 4;
const GUEST_SLOTS: usize = 2;
const REPORTS_KEPT: usize = 64;

pub struct RunningImports {
    owner_slots: Arc<Semaphore>,
    guest_slots: Arc<Semaphore>,
    /// The reports of the latest imports, the oldest first. A running import keeps its report up to date.
    reports: Mutex<VecDeque<(PlayerId, Arc<Mutex<Import>>)>>,
}

impl Default for RunningImports {
    fn default() -> RunningImports {
        RunningImports {
            owner_slots: Arc::new(Semaphore::new(OWNER_SLOTS)),
            guest_slots: Arc::new(Semaphore::new(GUEST_SLOTS)),
            reports: Mutex::default(),
        }
    }
}

impl RunningImports {
    /// Takes a slot for one import. Dropping the permit gives the slot back.
    pub(crate) fn take_slot(&self, role: Role) -> Result<OwnedSemaphorePermit, ApiError> {
        let slots = match role {
            Role::Owner => &self.owner_slots,
            Role::Guest => &self.guest_slots,
        };
        let busy = |_| ErrorKind::Busy.because("Other imports are running. Try again in a moment.");
        Arc::clone(slots).try_acquire_owned().map_err(busy)
    }

    /// Remembers a new import's report, and returns the handle through which the import updates it.
    pub(crate) fn add(&self, importer: &PlayerId, report: Import) -> Arc<Mutex<Import>> {
        let report = Arc::new(Mutex::new(report));
        let mut reports = self.reports.lock();
        if reports.len() >= REPORTS_KEPT
            && let Some(oldest) = reports.iter().position(|(_, report)| report.lock().is_done)
        {
            reports.remove(oldest);
        }
        reports.push_back((importer.clone(), Arc::clone(&report)));
        report
    }

    /// Finds one of the visitor's imports. The owner may find any.
    pub(crate) fn find(&self, visitor: &Visitor, id: &str) -> Option<Arc<Mutex<Import>>> {
        let reports = self.reports.lock();
        let (importer, report) = reports.iter().find(|(_, report)| report.lock().id == id)?;
        (visitor.is_owner() || *importer == visitor.player).then(|| Arc::clone(report))
    }

    pub(crate) fn is_running_for(&self, player: &PlayerId) -> bool {
        self.reports.lock().iter().any(|(importer, report)| importer == player && !report.lock().is_done)
    }

    /// How many imports have not ended, whether their files are still arriving or are being read.
    pub fn unfinished(&self) -> usize {
        OWNER_SLOTS + GUEST_SLOTS
            - self.owner_slots.available_permits()
            - self.guest_slots.available_permits()
    }
}

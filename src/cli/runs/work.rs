//! Computes chosen units into a ledger, and into a checkpoint if there is one.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::path::Path;

use queenside::exec::{Finished, Job, Route, UnitId};
use queenside::store::{Checkpoint, Header, Ledger, Record};
use queenside::{Error, Kernel, Method};

use super::files;
use crate::cli::failure::Failure;
use crate::cli::session::Session;

pub struct Work<'a> {
    pub ledger: Ledger,
    checkpoint: Option<Checkpoint>,
    session: &'a Session,
}

impl<'a> Work<'a> {
    pub fn unsaved(ledger: Ledger, session: &'a Session) -> Self {
        Work { ledger, checkpoint: None, session }
    }

    pub fn resume(path: &Path, header: Header, session: &'a Session) -> Result<Self, Failure> {
        // Past a file size limit, a write should fail as on a full disk and not end the program.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
        let (checkpoint, ledger) = Checkpoint::open(path, header)?;
        if let Some(error) = &checkpoint.lock_error {
            session.note(format_args!(
                "warning: {}: cannot lock it ({error}); do not run it twice at once",
                path.display()
            ));
        }
        files::report_damage(path, &checkpoint.damage, session);
        files::refuse_conflicts(&ledger)?;
        let units = header.shard.units(header.job.units).count();
        let done = units - ledger.missing(header.shard).count();
        if done > 0 {
            let unit_name = header.job.problem.unit_name();
            session
                .note(format_args!("{}: resuming with {done} of {units} {unit_name} done", path.display()));
        }
        Ok(Work { ledger, checkpoint: Some(checkpoint), session })
    }

    pub fn compute(
        &mut self,
        label: impl Display,
        job: &dyn Job,
        route: Route,
        units: &[UnitId],
    ) -> Result<Finished, Failure> {
        let Work { ledger, checkpoint, session } = self;
        let outcome = session.watch(label, ledger.job.problem.unit_name(), |controls| {
            let mut run = |save: &(dyn Fn(Record) + Sync)| {
                controls.run_units(job, units.iter().copied(), |unit, value| {
                    let record = Record { unit, value, kernel: Some(job.kernel()), route };
                    save(record);
                    ledger.add(record);
                    ControlFlow::Continue(())
                })
            };
            match checkpoint {
                Some(checkpoint) => checkpoint.saving(&controls.cancel, run),
                None => Ok(run(&|_| ())),
            }
        })?;
        if let (Err(Error::Cancelled), Some(checkpoint)) = (&outcome, checkpoint) {
            let path = checkpoint.path().display();
            session.note(format_args!(
                "{path}: interrupted; finished units are saved, and the same command resumes"
            ));
        }
        Ok(outcome?)
    }

    /// Computes each of `units` by the route that its record did not take. Unless `method` names a
    /// kernel, it also takes the fastest one that the record did not, if this CPU has another.
    /// Differences end up among the ledger's conflicts. The result is the kernels that ran.
    pub fn recompute(&mut self, units: &[UnitId], method: &Method) -> Result<Vec<Kernel>, Failure> {
        let id = self.ledger.job;
        let available = id.problem.kernels();
        let mut batches: BTreeMap<_, (Method, Vec<UnitId>)> = BTreeMap::new();
        for (unit, claim) in units.iter().filter_map(|&unit| Some((unit, self.ledger.claim(unit)?))) {
            let route = if claim.route == Route::Direct { Route::Image } else { Route::Direct };
            let other = available.iter().copied().find(|&kernel| Some(kernel) != claim.kernel);
            let method = Method { route, kernel: method.kernel.or(other), ..*method };
            let key = (route == Route::Direct, method.kernel.map(Kernel::name));
            batches.entry(key).or_insert((method, Vec::new())).1.push(unit);
        }
        let mut kernels = Vec::new();
        for (method, units) in batches.into_values() {
            let job = id.problem.job(id.size, &method, self.session.threads.get())?;
            self.compute(format_args!("{}, checking", id.label()), job.as_ref(), method.route, &units)?;
            if !kernels.contains(&job.kernel()) {
                kernels.push(job.kernel());
            }
        }
        Ok(kernels)
    }
}

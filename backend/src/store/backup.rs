//! Making a backup, and restoring one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::copy::TemporaryCopy;
use super::files::{self, DATABASE};
use super::lock::Lock;
use super::{Store, StoreError, migrations, open};

impl Store {
    /// Writes a backup to a new file. It gives up, and leaves nothing behind, once `is_cancelled` returns true.
    pub fn back_up(
        &self,
        target: &Path,
        is_cancelled: impl FnMut() -> bool + Send + 'static,
    ) -> Result<(), StoreError> {
        const STEPS_BETWEEN_CHECKS: i32 = 1_000;
        let target = std::path::absolute(target)?;
        let mut connection = open::connect_reader(&self.directory)?;
        connection.progress_handler(STEPS_BETWEEN_CHECKS, Some(is_cancelled))?;
        TemporaryCopy::of_database(&connection, target.parent().unwrap_or(&target))?.keep_as(&target)
    }

    /// Makes a backup in a file that has no name, to be read once.
    pub fn temporary_backup(&self) -> Result<File, StoreError> {
        let copy = self.read(|connection| TemporaryCopy::of_database(connection, &self.directory))?;
        Ok(File::open(copy.path())?)
    }
}

/// A backup that has been found whole.
pub struct Backup(Connection);

impl Backup {
    pub fn open(path: &Path) -> Result<Backup, String> {
        File::open(path).map_err(|error| error.to_string())?;
        let opened =
            Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(StoreError::from);
        let checked = opened.and_then(|connection| {
            files::check_every_page(&connection)?;
            let has_games =
                migrations::version(&connection)? > 0 && connection.table_exists(None, "games")?;
            Ok(has_games.then_some(Backup(connection)))
        });
        match checked {
            Ok(backup) => backup.ok_or_else(|| "it is not a Hoplite database".into()),
            Err(StoreError::Corrupt(cause)) => Err(format!("it is damaged, or is not a database ({cause})")),
            Err(error) => Err(error.to_string()),
        }
    }

    /// Makes this the database in a directory. Returns where the one that it replaces has been kept.
    pub fn restore(self, directory: &Path) -> Result<Option<PathBuf>, StoreError> {
        self.restore_in_steps(directory, &mut || ())
    }

    /// After each step, the directory opens as either the old database or the backup, whole.
    fn restore_in_steps(
        self,
        directory: &Path,
        after_step: &mut dyn FnMut(),
    ) -> Result<Option<PathBuf>, StoreError> {
        let _lock = Lock::for_restore(directory)?;
        let database = directory.join(DATABASE);
        let copy = TemporaryCopy::of_database(&self.0, directory)?;
        drop(self);
        after_step();

        // A journal belongs to a migration that was killed. SQLite would apply it to the backup, so it is used
        // up here: the first read rolls it back.
        let journal = files::with_suffix(&database, "-journal");
        if journal.exists() {
            _ = Connection::open(&database).map(|connection| migrations::version(&connection));
            _ = fs::remove_file(journal);
            after_step();
        }

        // The old database may be damaged, so its files are kept as they are. The log goes first, so that the
        // kept database is never there without it.
        let kept = database.exists().then(|| files::spare_name(&database, "before-restore"));
        if let Some(kept) = &kept {
            _ = fs::remove_file(files::log_of(kept));
            for (file, target) in
                [(files::log_of(&database), files::log_of(kept)), (database.clone(), kept.clone())]
            {
                if file.exists() {
                    TemporaryCopy::of_file(&file, directory)?.replace(&target)?;
                    after_step();
                }
            }
        }

        // This is the one step that switches databases. If the old log outlives it, opening sets that log aside.
        copy.replace(&database)?;
        after_step();
        for leftover in ["-wal", "-shm"].map(|suffix| files::with_suffix(&database, suffix)) {
            if leftover.exists() {
                fs::remove_file(leftover)?;
                after_step();
            }
        }
        Ok(kept)
    }
}

#[cfg(test)]
mod tests {
    use arbiter::Game;
    use model::{Filter, Variant};
    use tempfile::TempDir;

    use super::*;
    use crate::players::Visitor;
    use crate::record::{Kind, Record};
    use crate::store::OpenedBy;

    /// Copies a directory's files, which is what a kill at this moment would leave.
    fn after_kill(directory: &Path) -> TempDir {
        let copy = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(directory).unwrap().flatten().filter(|entry| entry.path().is_file()) {
            fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
        }
        copy
    }

    fn add_games(store: &Store, count: usize) {
        for _ in 0..count {
            let record =
                Record::new(Kind::Board { clock: None }, Game::new(Variant::Chess), store.owner().clone());
            store.save([&record]).unwrap();
        }
    }

    fn games_in(directory: &Path) -> usize {
        let store = Store::open(directory, OpenedBy::Server).unwrap();
        store.count(&Visitor::at_the_console(store.owner().clone()), &Filter::default()).unwrap()
    }

    #[test]
    fn a_kill_at_any_step_of_a_restore_leaves_one_whole_database() {
        let original = tempfile::tempdir().unwrap();
        let backup = original.path().join("backup");
        let store = Store::open(original.path(), OpenedBy::Server).unwrap();
        add_games(&store, 3);
        store.back_up(&backup, || false).unwrap();
        add_games(&store, 5);
        let crashed = after_kill(original.path());
        assert!(files::log_of(&crashed.path().join(DATABASE)).metadata().unwrap().len() > 0);

        let mut found = Vec::new();
        let mut look = || {
            let killed = after_kill(crashed.path());
            let kept = killed.path().join("hoplite.db.before-restore");
            let kept_games = kept.exists().then(|| {
                let elsewhere = tempfile::tempdir().unwrap();
                Backup::open(&kept).unwrap().restore(elsewhere.path()).unwrap();
                games_in(elsewhere.path())
            });
            found.push((games_in(killed.path()), kept_games));
        };
        Backup::open(&backup).unwrap().restore_in_steps(crashed.path(), &mut look).unwrap();
        assert_eq!(found, [(8, None), (8, None), (8, Some(8)), (3, Some(8)), (3, Some(8)), (3, Some(8))]);
    }

    #[test]
    fn a_cancelled_backup_leaves_nothing() {
        let [directory, target] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let store = Store::open(directory.path(), OpenedBy::Server).unwrap();
        add_games(&store, 300);
        let result = store.back_up(&target.path().join("backup"), || true);
        assert!(matches!(result, Err(StoreError::Interrupted)), "{result:?}");
        assert_eq!(fs::read_dir(target.path()).unwrap().count(), 0);
    }
}

//! Moves git2 and file-system work off the async threads.

use crate::{Result, WorkspaceError};

pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(WorkspaceError::Interrupted)?
}

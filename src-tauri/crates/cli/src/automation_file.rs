//! Brings an automation file and its project folder to the engine.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rota_api::{AddProject, ApiError, Call, Definition, ListProjects, ProjectId, RemoveProject, Result};
use rota_schedule::Zone;

use crate::session::Session;

pub fn read(path: &Path) -> Result<Definition> {
    rota_definition::read_file(path, &Zone::system(), Timestamp::now()).map_err(|problem| {
        let error = ApiError::from(problem);
        let name = path.display().to_string();
        let message =
            if error.message.contains(&name) { error.message } else { format!("{name}: {}", error.message) };
        ApiError { message, ..error }
    })
}

/// The folder as an absolute path, since the host has a current folder of its own.
pub fn project_folder(named: Option<PathBuf>) -> Result<String> {
    let folder = named.unwrap_or_else(|| ".".into());
    let unusable = |cause: String| {
        ApiError::invalid(format!("{} cannot be a project: {cause}.", folder.display()))
            .hint("Name a folder with --project.")
    };
    let absolute = std::path::absolute(&folder).map_err(|error| unusable(error.to_string()))?;
    absolute.into_os_string().into_string().map_err(|_| unusable("its path is not UTF-8".into()))
}

/// Adds the project and makes the request. If that is refused, a project that is new goes again.
pub async fn submit<C: Call>(
    session: &mut Session,
    folder: String,
    request: impl FnOnce(ProjectId) -> C,
) -> Result<C::Reply> {
    let known = session.call(ListProjects {}).await?;
    let project = session.call(AddProject { path: folder }).await?.id;
    let reply = session.call(request(project.clone())).await;
    if reply.is_err() && known.iter().all(|other| other.id != project) {
        // Refused only if someone else has put the project to use meanwhile.
        let _ = session.call(RemoveProject { project }).await;
    }
    reply
}

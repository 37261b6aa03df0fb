//! An agent's tool call as clients see it.

use rota_agent as agent;
use rota_api::{FileEdit, ToolCall, ToolKind, ToolStatus};

pub fn shown(call: agent::ToolCall) -> ToolCall {
    let edits = call.edits.into_iter().map(|edit| FileEdit { path: edit.path, old: edit.old, new: edit.new });
    ToolCall {
        title: call.title,
        kind: match call.kind {
            agent::ToolKind::Read => ToolKind::Read,
            agent::ToolKind::Edit => ToolKind::Edit,
            agent::ToolKind::Execute => ToolKind::Execute,
            agent::ToolKind::Fetch => ToolKind::Fetch,
            agent::ToolKind::Mcp => ToolKind::Mcp,
            agent::ToolKind::Other => ToolKind::Other,
        },
        status: match call.status {
            agent::ToolStatus::Pending => ToolStatus::Pending,
            agent::ToolStatus::Running => ToolStatus::Running,
            agent::ToolStatus::Done => ToolStatus::Done,
            agent::ToolStatus::Failed => ToolStatus::Failed,
        },
        command: call.command,
        paths: call.paths,
        edits: edits.collect(),
        output: call.output,
    }
}

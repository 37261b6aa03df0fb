//! Merges the messages about a tool call into its whole state.

use serde_json::Value;

use super::{FileEdit, ToolCall, ToolKind, ToolStatus};
use crate::catalog::{Quirks, ToolMessage};

const MAX_LABEL: usize = 4 * 1024;
const MAX_TEXT: usize = 64 * 1024;
const MAX_EDITS: usize = 50;
const MAX_PATHS: usize = 1000;
const CUT: &str = "\n[cut by Rota]";

impl ToolCall {
    /// Takes over what the message says. What it leaves out stays as it was.
    pub(super) fn merge(&mut self, message: &ToolMessage, quirks: &Quirks) {
        let fields = message.call;
        if let Some(title) = fields["title"].as_str().filter(|title| !title.is_empty()) {
            self.title = capped(title, MAX_LABEL);
        }
        self.status = status(&fields["status"]).unwrap_or(self.status);
        // OpenCode asks about a command's outside path as `other`; it is still a command.
        self.kind = kind(&fields["kind"]).unwrap_or(self.kind);
        if self.kind == ToolKind::Execute {
            let title = fields["title"].as_str().filter(|_| quirks.command_is_title).map(String::from);
            if let Some(command) = command(&fields["rawInput"]["command"]).or(title) {
                self.command = Some(capped(&command, MAX_TEXT));
            }
            self.folder =
                folder(fields, quirks).map(|folder| capped(folder, MAX_LABEL)).or(self.folder.take());
        }
        self.mcp = (quirks.mcp_call)(message).or(self.mcp.take()).filter(|_| self.command.is_none());
        if self.mcp.is_some() {
            self.kind = ToolKind::Mcp;
        }
        self.merge_files(fields);
        if let Some(output) = output(fields) {
            self.output = Some(capped(&output, MAX_TEXT));
        } else if let Some(more) = fields["_meta"]["terminal_output_delta"]["data"].as_str() {
            // Codex streams a command's output in pieces.
            self.output = Some(capped(&(self.output.take().unwrap_or_default() + more), MAX_TEXT));
        }
    }

    fn merge_files(&mut self, fields: &Value) {
        let diffs = || items(&fields["content"]).filter(|item| item["type"] == "diff");
        let edits: Vec<_> = diffs().filter_map(edit).take(MAX_EDITS).collect();
        if !edits.is_empty() {
            self.edits = edits;
        }
        for path in items(&fields["locations"]).chain(diffs()).filter_map(|item| item["path"].as_str()) {
            let path = capped(path, MAX_LABEL);
            if self.paths.len() <= MAX_PATHS && !self.paths.contains(&path) {
                self.paths.push(path);
            }
        }
    }

    /// Nobody can approve a call whose command or list of files is not all there.
    pub(super) fn is_too_large_to_judge(&self) -> bool {
        self.paths.len() > MAX_PATHS || self.command.as_ref().is_some_and(|command| command.ends_with(CUT))
    }
}

pub(super) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub(super) fn capped(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        text.into()
    } else {
        format!("{}{CUT}", &text[..text.floor_char_boundary(limit)])
    }
}

fn status(name: &Value) -> Option<ToolStatus> {
    match name.as_str()? {
        "pending" => Some(ToolStatus::Pending),
        "in_progress" => Some(ToolStatus::Running),
        "completed" => Some(ToolStatus::Done),
        "failed" | "cancelled" => Some(ToolStatus::Failed),
        _ => None,
    }
}

fn kind(name: &Value) -> Option<ToolKind> {
    match name.as_str()? {
        "read" | "search" => Some(ToolKind::Read),
        "edit" | "delete" | "move" => Some(ToolKind::Edit),
        "execute" => Some(ToolKind::Execute),
        "fetch" => Some(ToolKind::Fetch),
        _ => None,
    }
}

/// Gemini, whose title is the command, names the folder in the call's first text.
fn folder<'a>(fields: &'a Value, quirks: &Quirks) -> Option<&'a str> {
    let text = fields["content"][0]["content"]["text"]
        .as_str()
        .filter(|_| quirks.command_is_title && fields["status"] != "completed");
    let in_text = text.and_then(|text| text.strip_prefix("[in ")?.split_once(']')).map(|(folder, _)| folder);
    ["cwd", "workdir", "directory"].into_iter().find_map(|key| fields["rawInput"][key].as_str()).or(in_text)
}

fn command(given: &Value) -> Option<String> {
    match given {
        Value::String(line) => Some(line.clone()),
        Value::Array(words) => shlex::try_join(words.iter().filter_map(Value::as_str)).ok(),
        _ => None,
    }
}

fn edit(diff: &Value) -> Option<FileEdit> {
    Some(FileEdit {
        path: capped(diff["path"].as_str()?, MAX_LABEL),
        old: diff["oldText"].as_str().map(|old| capped(old, MAX_TEXT)),
        new: capped(diff["newText"].as_str().unwrap_or_default(), MAX_TEXT),
    })
}

fn output(fields: &Value) -> Option<String> {
    let texts: Vec<_> =
        items(&fields["content"]).filter_map(|item| item["content"]["text"].as_str()).collect();
    if !texts.is_empty() {
        return Some(texts.join("\n"));
    }
    let raw = &fields["rawOutput"];
    raw.as_str().or(raw["output"].as_str()).map(String::from)
}

//! Serves the UI's files. They hold no data, so they need no token.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::ui;

const NOT_BUILT: &str =
    "This copy of Rota was built without its UI. Install Node.js and npm, and build it again.";

pub async fn serve(uri: Uri) -> Response {
    // A path with no extension is one of the UI's own screens.
    let path = if uri.path().contains('.') { uri.path() } else { "index.html" };
    match ui::find(path) {
        Some(file) => {
            ([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response()
        }
        None if path == "index.html" => (StatusCode::NOT_FOUND, NOT_BUILT).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

//! Answers MCP requests from a backend, whatever carries them.

use std::sync::Arc;

use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use rota_api::{ApiError, ErrorCode};
use serde_json::Value;

use crate::catalog::{SERVER_NAME, list};

const INSTRUCTIONS: &str = "Rota runs prompts and scripts on a schedule, on the user's computer. Use these tools \
    for anything that should happen later or repeatedly, instead of sleeping, looping or writing a crontab.";

/// Carries out tool calls for one caller.
pub trait Backend: Send + Sync + 'static {
    fn call(&self, tool: &str, arguments: Value) -> impl Future<Output = Result<String, ApiError>> + Send;
}

pub(crate) struct Server<B>(pub Arc<B>);

impl<B: Backend> ServerHandler for Server<B> {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(SERVER_NAME, env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(list()).with_ttl_ms(0).with_cache_scope(CacheScope::Private))
    }

    /// A refusal is a result, not a protocol error, so that the model reads it and can try again.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let result = match self.0.call(&request.name, request.arguments.unwrap_or_default().into()).await {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(ApiError { message, hint, .. }) => {
                let text = hint.into_iter().fold(message, |message, hint| format!("{message} {hint}"));
                CallToolResult::error(vec![ContentBlock::text(text)])
            }
        };
        Ok(result.into())
    }
}

/// Serves until the client closes standard input.
pub async fn serve_stdio(backend: impl Backend) -> Result<(), ApiError> {
    let broke_off = |cause: String| {
        ApiError::new(ErrorCode::Unavailable, format!("The MCP session broke off: {cause}."))
            .hint("An agent's MCP client starts this command, and speaks to it on standard input.")
    };
    let service = Server(Arc::new(backend)).serve(rmcp::transport::stdio()).await;
    let service = service.map_err(|error| broke_off(error.to_string()))?;
    service.waiting().await.map(drop).map_err(|error| broke_off(error.to_string()))
}

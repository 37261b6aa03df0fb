//! Errors and usage, in the shapes that each agent sends.

use agent_client_protocol::Error;
use serde_json::{Value, json};

use super::speaker;
use crate::AgentErrorKind::{Auth, Other, Outage, Quota};
use crate::Tokens;
use crate::session::turn::Turn;

fn chunk(text: &str) -> Value {
    json!({"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": text}})
}

#[test]
fn errors_get_their_kind_and_a_401_gets_the_remedy() {
    let api = || json!({"errorName": "APIError"});
    for (agent, code, message, data, kind) in [
        ("claude", -32000, "Authentication required", Value::Null, Auth),
        ("claude", -32603, "Internal error", json!({"errorKind": "rate_limit"}), Quota),
        ("claude", -32603, "Internal error", json!({"errorKind": "server_error"}), Outage),
        ("claude", -32603, "Internal error: You've hit your weekly limit", Value::Null, Quota),
        ("opencode", -32603, "Internal error: Incorrect API key provided", api(), Auth),
        ("opencode", -32603, "Internal error: invalid x-api-key", api(), Auth),
        ("opencode", -32603, "Internal error: Rate limit reached", api(), Quota),
        ("opencode", -32603, "Internal error: http://127.0.0.1:40123/v1, request a-429-b", api(), Other),
        ("gemini", 401, "no", Value::Null, Auth),
        ("gemini", 429, "no", Value::Null, Quota),
        ("gemini", 500, "the quota service is down", Value::Null, Outage),
        ("plain", -32603, "the file has 500 lines, at 127.0.0.1:503", Value::Null, Other),
        ("qwen", -32603, "Internal error", json!({"details": "401 no"}), Auth),
        ("plain", -32603, "Disk quota exceeded", Value::Null, Other),
    ] {
        let error: Error =
            serde_json::from_value(json!({"code": code, "message": message, "data": data})).unwrap();
        let error = speaker(agent).failed_with_error(&error);
        assert_eq!((error.kind, error.hint.is_some()), (kind, kind == Auth), "{error:?}");
    }
}

#[test]
fn a_codex_error_that_arrives_as_end_turn_is_an_error() {
    for (text, kind) in
        [("last status: 429 Too Many Requests", Quota), ("We're experiencing high demand", Outage)]
    {
        let mut turn = Turn::new(speaker("codex"), Vec::new());
        let meta = json!({"codex": {"threadStatus": {"type": "systemError"}}});
        turn.update(&json!({"sessionUpdate": "session_info_update", "_meta": meta}));
        assert!(turn.update(&chunk(text)).is_none());
        let error = turn.end(Ok(json!({"stopReason": "end_turn", "usage": null}))).result.unwrap_err();
        assert_eq!(error.kind, kind);
        assert!(error.message.ends_with(text));
    }
}

#[test]
fn an_answer_that_only_speaks_of_errors_is_no_error() {
    let mut turn = Turn::new(speaker("codex"), Vec::new());
    turn.update(&chunk("I fixed the 401 Unauthorized and the rate limit."));
    assert!(turn.end(Ok(json!({"stopReason": "end_turn"}))).result.is_ok());
    assert!(turn.end(Ok(json!({}))).result.is_err());
}

#[test]
fn qwen_tokens_are_summed_from_empty_chunks() {
    let mut turn = Turn::new(speaker("qwen"), Vec::new());
    let mut usage = chunk("");
    usage["_meta"] = json!({"usage": {"totalTokens": 21}});
    assert!(turn.update(&usage).is_none() && turn.update(&usage).is_none());
    assert_eq!(turn.end(Ok(json!({"stopReason": "end_turn"}))).tokens.map(Tokens::total), Some(42));
}

#[test]
fn no_token_is_counted_twice_or_lost() {
    for (agent, input, written, output) in [
        ("claude", 60, 40, 30),
        ("codex", 100, 0, 30),
        ("opencode", 100, 0, 23),
        ("gemini", 600, 0, 23),
        ("qwen", 600, 0, 30),
    ] {
        let usage = json!({"totalTokens": 630, "inputTokens": input, "cachedWriteTokens": written,
            "cachedReadTokens": 500, "outputTokens": output, "thoughtTokens": 7});
        let end = Turn::new(speaker(agent), Vec::new()).end(Ok(json!({"usage": usage})));
        assert_eq!(end.tokens, Some(Tokens { input: 100, output: 30, cached: 500 }), "{agent}");
    }
}

#[test]
fn each_agents_words_for_an_outage_are_one() {
    for (agent, text) in [
        ("claude", "API Error: Connection refused — a firewall or proxy may be blocking it (ECONNREFUSED)"),
        ("claude", "API Error: 503 no. This is a server-side issue, usually temporary"),
        ("codex", "unexpected status 503 Service Unavailable: no, url: http://127.0.0.1:34809/v1/responses"),
        ("opencode", "Cannot connect to API: ECONNREFUSED: Unable to connect."),
        ("gemini", "exception TypeError: fetch failed sending request"),
        ("qwen", "Connection error."),
        ("qwen", "503 no"),
    ] {
        assert_eq!(speaker(agent).failed_with_text(text).kind, Outage, "{text}");
    }
}
